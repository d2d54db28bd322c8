#include "core/deformation/piece.h"

#include <utility>

#include "core/analysis/axes.h"
#include "core/base/subset.h"
#include "core/deformation/accelerated.h"
#include "core/deformation/coarse_level.h"
#include "core/deformation/fine_level.h"
#include "core/deformation/scale.h"
#include "core/deformation/stepwise.h"

namespace manifold {

void Piece::finish(const Graph& graph, Matrix result) {
  members = all_ids(graph.node_count());
  coordinates = std::move(result);
  strain = node_strain(graph, coordinates);
}

Piece flatten_by_springs(const Samples& samples, const Graph& graph,
                         const DeformationOptions& options, const Progress& progress) {
  const bool is_stepwise = options.solver == Solver::stepwise;
  const Matrix start = samples.leading_axes(is_stepwise ? stepwise_axes : working_axes);
  // Samples on a line have nothing to unfold.
  if (start.cols() == 1) {
    return rigid_piece(samples, 1);
  }
  Piece piece;
  if (is_stepwise) {
    piece.run = run_stepwise(graph, start, options, progress);
    piece.finish(graph, on_principal_axes(piece.run.coordinates));
    return piece;
  }
  const auto accelerate = [&](const Graph& level, const Matrix& nodes) {
    return run_accelerated(level, nodes, options.output_dimension, options.maximum_iterations,
                           progress);
  };
  const bool is_coarse = is_coarsened(samples.count());
  if (is_coarse) {
    progress.report("Coarsening", 0);
    CoarseLevel coarse = resolving_level(graph, start);
    piece.run = accelerate(coarse.graph, coarse.centres);
    piece.lift = std::move(coarse.lift);
    progress.report("Placing the samples", 1);
  } else {
    piece.run = accelerate(graph, start);
  }
  const Run& run = piece.run;
  if (run.is_rigid) {
    piece.finish(graph, on_principal_axes(start));
    return piece;
  }
  Matrix result = is_coarse ? polish(graph, piece.lift.affine(run.coordinates), run.dimension)
                            : without_zigzag(graph, start, run.coordinates, run.dimension);
  result *= corrected_scale(graph, start, result, run.dimension);
  piece.finish(graph, on_principal_axes(result));
  return piece;
}

Piece rigid_piece(const Samples& samples, Index dimension) {
  Piece piece;
  Run& run = piece.run;
  const Matrix shape = samples.leading_axes(working_axes);
  const Index count = samples.count();
  run.stages.push_back({to_floats(shape), FloatMatrix::Zero(count, shape.cols()),
                        Eigen::VectorXf::Zero(count), Weights()});
  run.coordinates = shape.leftCols(std::min(dimension, shape.cols()));
  run.dimension.estimate = run.dimension.local = count == 1 ? 0 : static_cast<int>(shape.cols());
  run.is_rigid = true;
  piece.finish(Graph(count, {}), on_principal_axes(run.coordinates));
  return piece;
}

}  // namespace manifold
