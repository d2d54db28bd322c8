# ParaView loads every plugin under plugins/ beside its programs. Its one other way, paraview.conf,
# is a single file that two packages cannot share.
set(plugin_link "${CMAKE_BINARY_DIR}/CMakeFiles/link/ManifoldLearning")
file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/CMakeFiles/link")
file(CREATE_LINK ../../lib/plugins/ManifoldLearning "${plugin_link}" SYMBOLIC)
install(FILES "${plugin_link}" DESTINATION bin/plugins)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME paraview-manifold-learning)
set(CPACK_PACKAGE_CONTACT "The ManifoldLearning project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION
  "Unrolls a surface at true scale, or finds the few parameters behind many\ncolumns or snapshots.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
# This also ties the package to the version of ParaView that it was built for.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-paraview)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS python3-sklearn)
# All but "development", a static library that is already part of the plugin.
foreach(component Unspecified runtime python)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${CMAKE_BINARY_DIR};${PROJECT_NAME};${component};/")
endforeach()
include(CPack)
