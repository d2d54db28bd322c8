# Finds the core's libraries, or names all that are lacking in one message.
# Eigen refuses a request for 3.4 if it is 5.0, so the versions are compared here.
set(lacking "")
macro(find_core_library package least_version)
  find_package(${package} QUIET CONFIG)
  if(NOT ${package}_FOUND)
    list(APPEND lacking "${package} ${least_version} or later")
  elseif(${package}_VERSION VERSION_LESS ${least_version})
    list(APPEND lacking "${package} ${least_version} or later (found ${${package}_VERSION})")
  endif()
endmacro()

find_core_library(Eigen3 3.4)
find_core_library(TBB 2021.6)
find_core_library(hwy 1.0.3)

if(lacking)
  list(JOIN lacking ", " lacking)
  message(FATAL_ERROR "ManifoldLearning needs C++ libraries that were not found: ${lacking}.\n"
    "Install them with one of these, or name their folder in CMAKE_PREFIX_PATH:\n"
    "  sudo apt-get install libeigen3-dev libtbb-dev libhwy-dev\n"
    "  conda install --channel conda-forge eigen tbb-devel libhwy\n")
endif()
