# Each test_*.py is a unittest file. scripts/test-vtk runs them on the installed wheel too.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "python." name "${name}")
  add_test(NAME "${name}" COMMAND "${Python3_EXECUTABLE}" "${script}")
  set_tests_properties("${name}" PROPERTIES
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/${python_package_dir};PYTHONDONTWRITEBYTECODE=1"
    TIMEOUT 600)
endforeach()
