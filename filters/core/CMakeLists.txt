find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(nanoflann REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(manifold_core STATIC ${sources})
set_target_properties(manifold_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(manifold_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_options(manifold_core PRIVATE -Wall -Wextra -fno-math-errno)
target_link_libraries(manifold_core
  PUBLIC Eigen3::Eigen TBB::tbb
  PRIVATE hwy::hwy nanoflann::nanoflann)
