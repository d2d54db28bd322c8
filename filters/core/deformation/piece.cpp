#include "core/deformation/piece.h"

#include <utility>

#include "core/analysis/axes.h"
#include "core/base/subset.h"
#include "core/deformation/accelerated.h"
#include "core/deformation/coarse_level.h"
#include "core/deformation/fine_level.h"
#include "core/deformation/stepwise.h"

namespace manifold {

void Piece::finish(const Graph& graph, Matrix result) {
  members = all_ids(graph.node_count());
  coordinates = std::move(result);
  strain = node_strain(graph, coordinates);
}

Piece flatten_by_springs(const Samples& samples, const Graph& graph,
                         const DeformationOptions& options, const Progress& progress) {
  // Two samples have nothing to unfold.
  if (samples.count() <= 2) {
    return rigid_piece(samples, 1);
  }
  Piece piece;
  const auto accelerate = [&](const Graph& level, const Matrix& start) {
    return run_accelerated(level, start, options.output_dimension, options.maximum_iterations,
                           progress);
  };
  Matrix result;
  if (options.solver == Solver::stepwise) {
    piece.run = run_stepwise(graph, samples.leading_axes(stepwise_axes), options, progress);
    result = piece.run.coordinates;
  } else if (!is_coarsened(samples.count())) {
    piece.run = accelerate(graph, samples.leading_axes(working_axes));
    result = piece.run.coordinates;
  } else {
    progress.report("Coarsening", 0);
    Matrix start = samples.leading_axes(working_axes);
    CoarseLevel coarse = resolving_level(graph, start);
    piece.run = accelerate(coarse.graph, coarse.centres);
    piece.lift = std::move(coarse.lift);
    progress.report("Placing the samples", 1);
    result = piece.run.is_rigid
                 ? std::move(start)
                 : polish(graph, piece.lift.affine(piece.run.coordinates), piece.run.dimension);
  }
  piece.finish(graph, on_principal_axes(result));
  return piece;
}

Piece rigid_piece(const Samples& samples, Index dimension) {
  Piece piece;
  Run& run = piece.run;
  const Matrix shape = samples.leading_axes(working_axes);
  const Index count = samples.count();
  run.stages.push_back({shape.cast<float>(), FloatMatrix::Zero(count, shape.cols()),
                        Eigen::VectorXf::Zero(count), Weights()});
  run.coordinates = shape.leftCols(std::min(dimension, shape.cols()));
  run.dimension.estimate = run.dimension.local = count == 1 ? 0 : static_cast<int>(shape.cols());
  piece.finish(Graph(count, {}), on_principal_axes(run.coordinates));
  return piece;
}

}  // namespace manifold
