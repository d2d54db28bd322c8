add_subdirectory(core)
if(NOT MANIFOLD_CORE_ONLY)
  add_subdirectory(plugin)
endif()
