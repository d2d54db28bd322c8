# The client part does in the GUI what XML hints cannot. Other programs never start it.
# Sets `client_arguments` for paraview_add_plugin, and `client_libraries`.

paraview_plugin_add_auto_start(CLASS_NAME ClientStart
  INTERFACES start_interface SOURCES start_sources)
paraview_plugin_add_property_widget(KIND GROUP_WIDGET TYPE manifold_summary
  CLASS_NAME SummaryWidget INTERFACES summary_interface SOURCES summary_sources)
file(GLOB client_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cxx")
set(client_arguments
  UI_INTERFACES ${start_interface} ${summary_interface}
  SOURCES ${start_sources} ${summary_sources} ${client_sources})

set(client_libraries
  ParaView::pqComponents ParaView::pqCore ParaView::qttesting ParaView::RemotingServerManager
  ParaView::RemotingSettings ParaView::RemotingViews VTK::ChartsCore VTK::RenderingCore)
# Link these alone. What they depend on would ask for the headers of HDF5, NetCDF, Boost and more.
foreach(library IN LISTS client_libraries)
  set_property(TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES "")
  get_target_property(configurations ${library} IMPORTED_CONFIGURATIONS)
  foreach(configuration IN LISTS configurations)
    set_property(TARGET ${library} PROPERTY IMPORTED_LINK_DEPENDENT_LIBRARIES_${configuration} "")
  endforeach()
endforeach()
