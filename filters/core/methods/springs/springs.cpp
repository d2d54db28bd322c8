#include "core/methods/springs/springs.h"

#include <utility>

#include "core/base/subset.h"
#include "core/linalg/axes.h"
#include "core/methods/springs/accelerated.h"
#include "core/methods/springs/fine_level.h"
#include "core/methods/springs/scale.h"
#include "core/methods/springs/stepwise.h"
#include "core/reduce/coarse_level.h"

namespace manifold {

Fit flatten_by_springs(const Samples& samples, const Graph& graph,
                       const DeformationOptions& options, const Progress& progress) {
  const bool is_stepwise = options.solver == Solver::stepwise;
  const Matrix start = samples.leading_axes(is_stepwise ? stepwise_axes : working_axes);
  // Samples on a line have nothing to unfold.
  if (start.cols() == 1) {
    return rigid_fit(samples, graph, 1);
  }
  Fit fit;
  if (is_stepwise) {
    fit = run_stepwise(graph, start, options, progress);
    fit.finish(graph, on_principal_axes(fit.coordinates));
    return fit;
  }
  const auto accelerate = [&](const Graph& level, const Matrix& nodes) {
    return run_accelerated(level, nodes, options.output_dimension, options.maximum_iterations,
                           progress);
  };
  const bool is_coarse = is_coarsened(samples.count());
  if (is_coarse) {
    progress.report("Coarsening", 0);
    CoarseLevel coarse = resolving_level(graph, start);
    fit = accelerate(coarse.graph, coarse.centres);
    fit.reduction = std::move(coarse.reduction);
    fit.edges = weighted_edges(graph);
    progress.report("Placing the samples", 1);
  } else {
    fit = accelerate(graph, start);
  }
  if (fit.is_rigid) {
    fit.finish(graph, on_principal_axes(start));
    return fit;
  }
  Matrix result = is_coarse ? polish(graph, fit.reduction.extend(fit.coordinates), fit.dimension)
                            : without_zigzag(graph, start, fit.coordinates, fit.dimension);
  result *= corrected_scale(graph, start, result, fit.dimension);
  fit.finish(graph, on_principal_axes(result));
  return fit;
}

}  // namespace manifold
