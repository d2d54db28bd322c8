file(GLOB proxy_definitions CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/../xml/*.xml")

# ParaView makes the pages for its Help window from the XML, with these two tools of Qt.
find_package(Qt5 QUIET COMPONENTS Help)
if(TARGET Qt5::qhelpgenerator)
  # Debian's /usr/bin/xmlpatterns is a stub that is there even when the tool is not.
  get_target_property(help_generator Qt5::qhelpgenerator IMPORTED_LOCATION)
  get_filename_component(qt_programs "${help_generator}" DIRECTORY)
  find_program(qt_xmlpatterns_executable xmlpatterns PATHS "${qt_programs}" NO_DEFAULT_PATH)
endif()
if(TARGET Qt5::qhelpgenerator AND qt_xmlpatterns_executable)
  set(build_help ON)
else()
  set(build_help OFF)
  message(STATUS "Qt's qhelpgenerator or xmlpatterns is missing: the plugin gets no help pages")
endif()

paraview_add_plugin(ManifoldLearning
  VERSION "${PROJECT_VERSION}"
  XML_DOCUMENTATION ${build_help}
  MODULES ManifoldLearning::Filters
  MODULE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/../filters/vtk.module"
  SERVER_MANAGER_XML ${proxy_definitions})

if(PARAVIEW_USE_PYTHON)
  include(python.cmake)
  manifold_wrap_python(lib/plugins/ManifoldLearning)
endif()
