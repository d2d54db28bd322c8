# Makes the Python package manifold_learning, for scripts that use the classes without ParaView's
# proxies. `library_dir` holds the filters' library, relative to the prefix.
function(manifold_wrap_python library_dir)
  # Where Debian's Python looks under /usr.
  set(package_dir lib/python3/dist-packages)
  vtk_module_wrap_python(
    MODULES ManifoldLearning::Filters
    PYTHON_PACKAGE manifold_learning
    MODULE_DESTINATION ${package_dir}
    LIBRARY_DESTINATION ${library_dir}
    BUILD_STATIC OFF
    INSTALL_HEADERS OFF)
  set(init "${CMAKE_BINARY_DIR}/${package_dir}/manifold_learning/__init__.py")
  file(CONFIGURE OUTPUT "${init}" CONTENT "from .vtkManifoldLearningFilters import *\n")
  install(FILES "${init}" DESTINATION ${package_dir}/manifold_learning)
endfunction()
