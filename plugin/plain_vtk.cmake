# The filters as a VTK module with a Python package, for a VTK that comes without ParaView.
# Without components, the package asks for all that VTK was built with, such as Qt.
# 9.3 is the first with CheckAbort.
find_package(VTK 9.3 REQUIRED COMPONENTS CommonCore)
set(BUILD_SHARED_LIBS ON)
vtk_module_scan(
  MODULE_FILES "${PROJECT_SOURCE_DIR}/filters/vtk.module"
  REQUEST_MODULES ManifoldLearning::Filters
  PROVIDES_MODULES modules
  REQUIRES_MODULES components)
list(TRANSFORM components REPLACE "^VTK::" "")
find_package(VTK REQUIRED COMPONENTS ${components} WrappingPythonCore)
vtk_module_build(MODULES ${modules} LIBRARY_DESTINATION lib INSTALL_HEADERS OFF)

include("${CMAKE_CURRENT_LIST_DIR}/python/wrap.cmake")
manifold_wrap_python(lib)
