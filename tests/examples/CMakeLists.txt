find_program(PVPYTHON pvpython REQUIRED)
find_program(XVFB_RUN xvfb-run)
if(NOT XVFB_RUN)
  message(WARNING "xvfb-run is not installed, so the examples will not be tested.")
  return()
endif()

# An example without a check in check.py fails. The pictures stay in this build folder.
file(GLOB examples CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/examples/*.py")
list(FILTER examples EXCLUDE REGEX "/common\\.py$")
set(environment "PV_PLUGIN_PATH=${PROJECT_BINARY_DIR}/lib/plugins" "PYTHONDONTWRITEBYTECODE=1")
foreach(example IN LISTS examples)
  get_filename_component(name "${example}" NAME_WE)
  add_test(NAME "example.${name}"
    COMMAND "${XVFB_RUN}" --auto-servernum "--server-args=-screen 0 1280x1024x24 -noreset"
      "${PVPYTHON}" --dr "${CMAKE_CURRENT_SOURCE_DIR}/check.py" "${example}")
  # Two xvfb-run that start together can pick the same display.
  set_tests_properties("example.${name}" PROPERTIES
    ENVIRONMENT "${environment}"
    RESOURCE_LOCK display
    TIMEOUT 300)
endforeach()
