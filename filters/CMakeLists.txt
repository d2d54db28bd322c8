set(classes
  vtkEmbeddingFilter
  vtkFeatureTableReader
  vtkFlattenSurface
  vtkManifoldDeformation
  vtkManifoldMap
  vtkSnapshotsToTable
  vtkStochasticNeighborProjection
  vtkWholeTableReader
  vtkWholeTableWriter
)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cxx)

vtk_module_add_module(ManifoldLearning::Filters CLASSES ${classes} SOURCES ${sources})
vtk_module_link(ManifoldLearning::Filters PRIVATE manifold_core manifold_text)
get_target_property(library ManifoldLearning::Filters ALIASED_TARGET)
manifold_precompile(${library} <vtkDataSet.h> <vtkDoubleArray.h> <vtkStringArray.h>)
