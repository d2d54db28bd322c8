find_program(PVPYTHON pvpython REQUIRED)

# Each test_*.py is a unittest file that ends in support.main().
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
set(environment
  "PV_PLUGIN_PATH=${PROJECT_BINARY_DIR}/lib/plugins"
  "MANIFOLD_DATA_DIR=${MANIFOLD_DATA_DIR}"
  "PYTHONDONTWRITEBYTECODE=1")
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME_WE)
  string(REGEX REPLACE "^test_" "plugin." name "${name}")
  add_test(NAME "${name}" COMMAND "${PVPYTHON}" --dr "${script}")
  set_tests_properties("${name}" PROPERTIES
    ENVIRONMENT "${environment}"
    SKIP_RETURN_CODE 77
    TIMEOUT 600)
endforeach()
