file(GLOB proxy_definitions CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/../xml/*.xml")

paraview_add_plugin(ManifoldLearning
  VERSION "${PROJECT_VERSION}"
  XML_DOCUMENTATION OFF
  MODULES ManifoldLearning::Filters
  MODULE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/../filters/vtk.module"
  SERVER_MANAGER_XML ${proxy_definitions})
