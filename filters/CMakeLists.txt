set(classes
)

set(sources
)

vtk_module_add_module(ManifoldLearning::Filters CLASSES ${classes} SOURCES ${sources})
vtk_module_link(ManifoldLearning::Filters PRIVATE manifold_core)
