add_test(NAME install
  COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/check_install.sh" "${CMAKE_COMMAND}" "${PROJECT_BINARY_DIR}"
    "${PVPYTHON}")
set_tests_properties(install PROPERTIES TIMEOUT 300)
