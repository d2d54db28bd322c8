find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(nanoflann REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/text/")
add_library(manifold_core STATIC ${sources})
set_target_properties(manifold_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(manifold_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_options(manifold_core PRIVATE -Wall -Wextra -fno-math-errno)
target_link_libraries(manifold_core
  PUBLIC Eigen3::Eigen TBB::tbb
  PRIVATE hwy::hwy nanoflann::nanoflann)

# Delimited text. libcsv has no CMake package, and that of utfcpp differs between versions.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
target_sources(manifold_core PRIVATE
  text/columns.cpp
  text/delimiter.cpp
  text/header.cpp
  text/layout.cpp
  text/notation.cpp
  text/records.cpp
  text/table.cpp
  text/table_top.cpp
)
target_include_directories(manifold_core SYSTEM PRIVATE "${CSV_INCLUDE_DIR}" "${UTF8_INCLUDE_DIR}")
target_link_libraries(manifold_core PRIVATE "${CSV_LIBRARY}")
