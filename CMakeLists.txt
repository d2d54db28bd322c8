cmake_minimum_required(VERSION 3.18)
# ParaView's MPI targets need the C language.
project(ManifoldLearning VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "ParaView plugin that flattens points, meshes and tables")

option(MANIFOLD_CORE_ONLY "Build the numerical core and its tests, without ParaView" OFF)
option(MANIFOLD_PLAIN_VTK "Build the filters and their Python package for VTK, without ParaView" OFF)
option(MANIFOLD_WHEEL "Build only manifold_learning.sklearn, as pyproject.toml does" OFF)
option(MANIFOLD_SANITIZE "Check memory use and undefined behaviour; needs MANIFOLD_CORE_ONLY" OFF)
set(MANIFOLD_DATA_DIR "" CACHE PATH "Folder of public data; the tests that need it skip without it")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Both trees have one layout. Room kept for a later change of the run path would be empty entries,
# which stand for the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

set(gnu_like "$<CXX_COMPILER_ID:GNU,Clang,AppleClang>")
set(warning_options "$<${gnu_like}:-Wall;-Wextra>")
# Where Debian's Python looks under /usr.
set(python_package_dir lib/python3/dist-packages)

# Half of the time to compile a typical file goes to these headers. ccache would miss with them.
function(manifold_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE
      <Eigen/Core> <Eigen/Geometry> <tbb/parallel_for.h> <map> <optional> <unordered_map> ${ARGN})
  endif()
endfunction()

include(GNUInstallDirs)
include(CTest)

if(MANIFOLD_SANITIZE)
  if(NOT MANIFOLD_CORE_ONLY)
    message(FATAL_ERROR "ParaView cannot load a sanitized plugin: set MANIFOLD_CORE_ONLY too.")
  endif()
  # Assertions stay on. Higher optimization would double the time to compile.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -g1 -D_GLIBCXX_ASSERTIONS")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

add_subdirectory(filters/core)
if(MANIFOLD_WHEEL)
  add_subdirectory(plugin/python)
  return()
endif()
add_subdirectory(filters/text)

if(MANIFOLD_PLAIN_VTK)
  include(plugin/plain_vtk.cmake)
  add_subdirectory(plugin/python)
elseif(NOT MANIFOLD_CORE_ONLY)
  # Without a component, the package asks for Qt.
  find_package(ParaView 5.11 REQUIRED COMPONENTS RemotingCore)
  set(BUILD_SHARED_LIBS ON)
  paraview_plugin_scan(
    PLUGIN_FILES "${CMAKE_CURRENT_SOURCE_DIR}/plugin/paraview.plugin"
    PROVIDES_PLUGINS plugins
    ENABLE_BY_DEFAULT ON)
  paraview_plugin_build(
    PLUGINS ${plugins}
    LIBRARY_DESTINATION lib
    LIBRARY_SUBDIRECTORY plugins
    INSTALL_HEADERS OFF)
  add_subdirectory(plugin/python)
  include(plugin/package.cmake)
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
