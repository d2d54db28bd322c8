# Only the baseline needs nanoflann.
find_package(nanoflann QUIET)
if(nanoflann_FOUND)
  add_executable(core_timings EXCLUDE_FROM_ALL core_timings.cpp landmark_isomap.cpp)
  target_link_libraries(core_timings PRIVATE manifold_core nanoflann::nanoflann)
endif()
