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
  "Unrolls a surface at true scale, or finds the few parameters behind many\ncolumns, images or snapshots.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A plugin loads only in the minor version that it was built for.
set(paraview_series "${ParaView_VERSION_MAJOR}.${ParaView_VERSION_MINOR}")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "paraview (>= ${paraview_series}), paraview (<< ${paraview_series}.99)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-paraview)
include(CPack)
