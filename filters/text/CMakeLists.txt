find_package(Iconv REQUIRED)
# libcsv and uchardet have no CMake package, and that of utfcpp differs between versions.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(UCHARDET_INCLUDE_DIR uchardet.h PATH_SUFFIXES uchardet REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)
find_path(UTF8_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(manifold_text STATIC ${sources})
set_target_properties(manifold_text PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(manifold_text PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_include_directories(manifold_text SYSTEM PRIVATE
  "${CSV_INCLUDE_DIR}" "${UCHARDET_INCLUDE_DIR}" "${UTF8_INCLUDE_DIR}")
target_compile_options(manifold_text PRIVATE ${warning_options})
target_link_libraries(manifold_text PRIVATE
  manifold_core Iconv::Iconv "${CSV_LIBRARY}" "${UCHARDET_LIBRARY}")
