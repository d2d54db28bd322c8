#include "core/methods/springs/springs.h"

#include <utility>

#include "core/linalg/axes.h"
#include "core/methods/springs/accelerated.h"
#include "core/methods/springs/smoothing.h"
#include "core/methods/springs/stepwise.h"
#include "core/reduce/coarse_level.h"

namespace manifold {

Fit flatten_by_springs(const Samples& samples, const Graph& graph, int dimension,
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
    return run_accelerated(level, nodes, dimension, options.output_dimension,
                           options.maximum_iterations, progress);
  };
  const bool is_coarse = is_coarsened(samples.count());
  if (is_coarse) {
    progress.report("Coarsening", 0);
    CoarseLevel coarse = resolving_level(graph, start);
    fit = accelerate(coarse.graph, coarse.centres);
    fit.reductions.push_back(std::move(coarse.reduction));
    fit.edges = weighted_edges(graph);
    progress.report("Placing the samples", 1);
  } else {
    fit = accelerate(graph, start);
  }
  if (fit.is_rigid) {
    fit.finish(graph, on_principal_axes(start));
    return fit;
  }
  Matrix result = fit.reductions.extend(fit.coordinates);
  // On too few axes the patches' maps disagree, and would scatter neighbours across their borders.
  if (is_coarse && dimension == 0 &&
      (!fit.dimension.is_low || fit.dimension.local > result.cols())) {
    result = smoothed(graph, result);
  }
  if (dimension == 0 && !fit.dimension.is_low) {
    // Paths through such data zigzag, so their lengths say little. Its size does.
    constexpr double most_growth = 2;
    result *= std::min(1.0, most_growth * rms_radius(start) / rms_radius(result));
  }
  fit.finish(graph, on_principal_axes(result));
  return fit;
}

}  // namespace manifold
