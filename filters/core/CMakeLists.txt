find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(nanoflann REQUIRED)

add_library(manifold_core STATIC
  analysis/axes.cpp
  analysis/dimension.cpp
  analysis/pca.cpp
  analysis/quality.cpp
  base/lbfgs.cpp
  base/memory.cpp
  base/products.cpp
  base/simd.cpp
  base/sparse_solver.cpp
  deform.cpp
  deformation/accelerated.cpp
  deformation/bending.cpp
  deformation/coarse_level.cpp
  deformation/components.cpp
  deformation/descent.cpp
  deformation/develop.cpp
  deformation/field.cpp
  deformation/fine_level.cpp
  deformation/piece.cpp
  deformation/scale.cpp
  deformation/stepwise.cpp
  deformation/stiffness.cpp
  graph/clumps.cpp
  graph/coarse_graph.cpp
  graph/curves.cpp
  graph/gaps.cpp
  graph/graph.cpp
  graph/neighbor_graph.cpp
  graph/patches.cpp
  graph/scan_lines.cpp
  graph/short_circuits.cpp
  interpolation/interpolation.cpp
  interpolation/interpolator.cpp
  interpolation/lift.cpp
  interpolation/local_fit.cpp
  interpolation/riders.cpp
  interpolation/slopes.cpp
  map.cpp
  mesh/centre_line.cpp
  mesh/crowding.cpp
  mesh/cut.cpp
  mesh/distortion.cpp
  mesh/facets.cpp
  mesh/flatten.cpp
  mesh/guide.cpp
  mesh/links.cpp
  mesh/paths.cpp
  mesh/pipe.cpp
  mesh/prepare.cpp
  mesh/refine.cpp
  mesh/relax.cpp
  mesh/seam_copies.cpp
  mesh/seam_plan.cpp
  mesh/sheet.cpp
  mesh/simplify.cpp
  mesh/surface.cpp
  mesh/topology.cpp
  mesh/triangulate.cpp
  mesh/tutte.cpp
  mesh/weld.cpp
  model.cpp
  neighbors/cell_search.cpp
  neighbors/neighbors.cpp
  neighbors/tree_search.cpp
  options.cpp
  output/animation.cpp
  output/assemble.cpp
  output/layout.cpp
  output/points.cpp
  output/track.cpp
  pipeline/clouds.cpp
  pipeline/mesh_pieces.cpp
  pipeline/meshes.cpp
  pipeline/neighbor_choice.cpp
  project.cpp
  projection/affinities.cpp
  projection/conjugate_gradients.cpp
  projection/divergence.cpp
  projection/kernel.cpp
  projection/landmarks.cpp
  projection/learning.cpp
  projection/map_space.cpp
  projection/projection.cpp
  samples/distance_matrix.cpp
  samples/features.cpp
  samples/gather.cpp
  samples/normalization.cpp
  samples/row_distances.cpp
  samples/samples.cpp
  samples/spatial_order.cpp
)
set_target_properties(manifold_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(manifold_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_compile_options(manifold_core PRIVATE -Wall -Wextra -fno-math-errno)
target_link_libraries(manifold_core
  PUBLIC Eigen3::Eigen TBB::tbb
  PRIVATE hwy::hwy nanoflann::nanoflann)
