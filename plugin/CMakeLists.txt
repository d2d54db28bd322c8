file(GLOB proxy_definitions CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/../xml/*.xml")

# ParaView makes the pages for its Help window from the XML, with these two tools of Qt.
# Debian's Qt5Config.cmake fails outright unless one of the components is found.
find_package(Qt5 QUIET COMPONENTS Core Help)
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

option(MANIFOLD_QT_CLIENT "Build the part that sets up ParaView's GUI, if Qt is found" ON)
find_package(Qt5 QUIET COMPONENTS Widgets)
if(MANIFOLD_QT_CLIENT AND TARGET Qt5::Widgets AND TARGET ParaView::pqComponents)
  include(client/client.cmake)
else()
  message(STATUS "The plugin gets no Qt client part: Apply will not set up colours and views")
endif()

paraview_add_plugin(ManifoldLearning
  VERSION "${PROJECT_VERSION}"
  XML_DOCUMENTATION ${build_help}
  MODULES ManifoldLearning::Filters
  MODULE_FILES "${CMAKE_CURRENT_SOURCE_DIR}/../filters/vtk.module"
  SERVER_MANAGER_XML ${proxy_definitions}
  ${client_arguments})

if(client_arguments)
  target_include_directories(ManifoldLearning PRIVATE client)
  target_link_libraries(ManifoldLearning PRIVATE Qt5::Widgets ${client_libraries})
endif()

if(PARAVIEW_USE_PYTHON)
  include(python.cmake)
  manifold_wrap_python(lib/plugins/ManifoldLearning)
endif()
