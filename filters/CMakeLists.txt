set(classes
  vtkEmbeddingFilter
  vtkFeatureTableReader
  vtkManifoldDeformation
  vtkManifoldMap
  vtkSnapshotsToTable
  vtkStochasticNeighborProjection
)

set(sources
  model/fields.cxx
  model/mapped_output.cxx
  model/mapping.cxx
  model/model_table.cxx
  model/projection_fields.cxx
  model/queries.cxx
  snapshots/blocks.cxx
  snapshots/pieces.cxx
  snapshots/rows.cxx
  snapshots/source_array.cxx
  snapshots/tabulate.cxx
  snapshots/wide_array.cxx
  support/arrays.cxx
  support/cell_input.cxx
  support/cell_output.cxx
  support/exchange.cxx
  support/feature_selection.cxx
  support/geometry_output.cxx
  support/input_columns.cxx
  support/leaves.cxx
  support/model_format.cxx
  support/ports.cxx
  support/ranks.cxx
  support/reporting.cxx
  support/result_cache.cxx
  support/sample_ids.cxx
  support/samples.cxx
  support/solution.cxx
  support/table_checks.cxx
  support/table_output.cxx
  support/text_columns.cxx
  support/time_steps.cxx
  support/wide_columns.cxx
)

vtk_module_add_module(ManifoldLearning::Filters CLASSES ${classes} SOURCES ${sources})
vtk_module_link(ManifoldLearning::Filters PRIVATE manifold_core manifold_text)
