file(GLOB proxy_definitions CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/../xml/*.xml")

# ParaView 5.11 does not tell its Qt, which is always 5.
if(NOT PARAVIEW_QT_MAJOR_VERSION)
  set(PARAVIEW_QT_MAJOR_VERSION 5)
endif()
set(qt Qt${PARAVIEW_QT_MAJOR_VERSION})
include(help.cmake)

option(MANIFOLD_QT_CLIENT "Build the part that sets up ParaView's GUI, if Qt is found" ON)
find_package(${qt} QUIET COMPONENTS Widgets)
if(MANIFOLD_QT_CLIENT AND TARGET ${qt}::Widgets AND TARGET ParaView::pqComponents)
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
  target_link_libraries(ManifoldLearning PRIVATE ${qt}::Widgets ${client_libraries})
endif()

if(PARAVIEW_USE_PYTHON)
  include(python/wrap.cmake)
  manifold_wrap_python(lib/plugins/ManifoldLearning)
endif()
