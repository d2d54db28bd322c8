add_subdirectory(core)
if(TARGET ManifoldLearning)
  add_subdirectory(plugin)
endif()
