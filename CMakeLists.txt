cmake_minimum_required(VERSION 3.18)
# ParaView's MPI targets need the C language.
project(ManifoldLearning VERSION 0.1.0 LANGUAGES C CXX)

option(MANIFOLD_CORE_ONLY "Build the numerical core and its tests, without ParaView" OFF)
set(MANIFOLD_DATA_DIR "" CACHE PATH "Folder of public data; the tests that need it skip without it")

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(CTest)

add_subdirectory(filters/core)

if(NOT MANIFOLD_CORE_ONLY)
  # Without a component, the package asks for Qt.
  find_package(ParaView REQUIRED COMPONENTS RemotingCore)
  set(BUILD_SHARED_LIBS ON)
  paraview_plugin_scan(
    PLUGIN_FILES "${CMAKE_CURRENT_SOURCE_DIR}/plugin/paraview.plugin"
    PROVIDES_PLUGINS plugins
    ENABLE_BY_DEFAULT ON)
  paraview_plugin_build(PLUGINS ${plugins} LIBRARY_DESTINATION lib LIBRARY_SUBDIRECTORY plugins)
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
