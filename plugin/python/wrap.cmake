# Adds the VTK classes to the Python package, for scripts that use them without ParaView's proxies.
# `library_dir` holds the filters' library, relative to the prefix.
function(manifold_wrap_python library_dir)
  vtk_module_wrap_python(
    MODULES ManifoldLearning::Filters
    PYTHON_PACKAGE manifold_learning
    MODULE_DESTINATION ${python_package_dir}
    LIBRARY_DESTINATION ${library_dir}
    BUILD_STATIC OFF
    INSTALL_HEADERS OFF)
endfunction()
