# The Python package manifold_learning, apart from the VTK classes that wrap.cmake adds to it.
if(MANIFOLD_WHEEL)
  set(needed REQUIRED)
  set(folder manifold_learning)
else()
  set(needed QUIET)
  set(folder ${python_package_dir}/manifold_learning)
endif()

find_package(Python3 3.9 ${needed} COMPONENTS Interpreter Development.Module)
if(Python3_FOUND)
  find_package(pybind11 2.10 ${needed} CONFIG)
endif()

if(pybind11_FOUND)
  file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
  pybind11_add_module(manifold_binding MODULE NO_EXTRAS ${sources})
  set_target_properties(manifold_binding PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/${folder}")
  target_compile_options(manifold_binding PRIVATE ${warning_options})
  target_link_libraries(manifold_binding PRIVATE manifold_core)
  # A plugin of another release in the same process has a core with the same symbols.
  target_link_options(manifold_binding PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>")
  install(TARGETS manifold_binding DESTINATION ${folder} COMPONENT python)
  file(GLOB scripts CONFIGURE_DEPENDS manifold_learning/*.py)
else()
  message(STATUS "pybind11 or Python's headers are missing: no manifold_learning.sklearn")
  set(scripts manifold_learning/__init__.py)
endif()

foreach(script IN LISTS scripts)
  configure_file("${script}" "${CMAKE_BINARY_DIR}/${folder}/" COPYONLY)
endforeach()
install(FILES ${scripts} DESTINATION ${folder} COMPONENT python)
