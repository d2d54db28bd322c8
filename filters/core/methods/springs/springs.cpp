#include "core/methods/springs/springs.h"

#include <utility>

#include "core/base/fixed_width.h"
#include "core/linalg/axes.h"
#include "core/methods/springs/accelerated.h"
#include "core/methods/springs/stepwise.h"
#include "core/reduce/coarse_level.h"

namespace manifold {
namespace {

// Draws each node towards its neighbours, and then gives each principal axis its spread back.
Matrix smoothed(const Graph& graph, const Matrix& positions) {
  // Enough to reach across a patch, which grows with the graph.
  constexpr Index nodes_per_sweep = 2500;
  constexpr Index most_sweeps = 12;
  Matrix result = principal_axes(positions, positions.cols()).project(positions);
  const RowVector spreads = result.colwise().norm();
  Matrix means(result.rows(), result.cols());
  for (Index sweep = 0; sweep < std::min(most_sweeps, result.rows() / nodes_per_sweep); ++sweep) {
    with_fixed_width(result.cols(), [&](auto width) {
      parallel_each(result.rows(), [&](Index node) {
        auto mean = row_at<width>(means, node);
        mean = row_at<width>(result, node);
        for (const Arc& arc : graph.arcs(node)) {
          mean += row_at<width>(result, arc.to);
        }
        mean /= static_cast<double>(graph.arcs(node).size() + 1);
      });
    });
    result.swap(means);
  }
  result = centred(result);
  const RowVector left = result.colwise().norm().array() + std::numeric_limits<double>::min();
  return result * spreads.cwiseQuotient(left).asDiagonal();
}

}  // namespace

Fit flatten_by_springs(const Samples& samples, const Graph& graph, int manifold_dimension,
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
  const auto accelerate = [&](const Graph& moved, const Matrix& places) {
    return run_accelerated(moved, places, manifold_dimension, options.output_dimension,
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
  if (is_coarse && manifold_dimension == 0 &&
      (!fit.dimension.is_low || fit.dimension.local > result.cols())) {
    result = smoothed(graph, result);
  }
  if (manifold_dimension == 0 && !fit.dimension.is_low) {
    // Paths through such data zigzag, so their lengths say little. Its size does.
    constexpr double most_growth = 2;
    result *= std::min(1.0, most_growth * rms_radius(start) / rms_radius(result));
  }
  fit.finish(graph, on_principal_axes(result));
  return fit;
}

}  // namespace manifold
