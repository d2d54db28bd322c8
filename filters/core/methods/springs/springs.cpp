#include "core/methods/springs/springs.h"

#include <cmath>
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
  // One sweep for each doubling of the nodes beyond this many, since patches grow with the graph
  // and the sweeps must reach across one.
  constexpr double few_nodes = 24;
  const auto sweeps =
      static_cast<Index>(std::log2(static_cast<double>(positions.rows()) / few_nodes));
  const Matrix start = principal_axes(positions, positions.cols()).project(positions);
  Matrix result = start;
  const RowVector spreads = result.colwise().norm();
  Matrix means(result.rows(), result.cols());
  for (Index sweep = 0; sweep < sweeps; ++sweep) {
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
  // A little of the unsmoothed map is added, or nodes with the same neighbours would coincide.
  constexpr double own_share = 0.03;
  result = centred(result + own_share * start);
  const RowVector left = result.colwise().norm().array() + std::numeric_limits<double>::min();
  return result * spreads.cwiseQuotient(left).asDiagonal();
}

}  // namespace

Fit flatten_by_springs(const Samples& samples, const Graph& graph, const Prior& prior,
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
    return run_accelerated(moved, places, prior, options.output_dimension,
                           options.maximum_iterations, progress);
  };
  const bool is_coarse = is_coarsened(samples.count());
  if (is_coarse) {
    progress.report("Coarsening", 0);
    std::vector<NeighborEdge> edges;
    const auto solve = [&] {
      CoarseLevel coarse = resolving_level(graph, start);
      fit = accelerate(coarse.graph, coarse.centres);
      fit.reductions.push_back(std::move(coarse.reduction));
    };
    alongside(solve, [&] { edges = weighted_edges(graph); });
    fit.edges = std::move(edges);
    progress.report("Placing the samples", 1);
  } else {
    fit = accelerate(graph, start);
  }
  if (fit.is_rigid) {
    fit.finish(graph, on_principal_axes(start));
    return fit;
  }
  Matrix result = fit.reductions.extend(fit.coordinates);
  const bool is_formless = prior.manifold_dimension == 0 && !fit.dimension.is_low;
  // On too few axes, the springs hold neighbours apart with unrelated nodes between them. In large
  // data without a low dimension, the maps of the patches disagree. Smoothing repairs both.
  const int needed = prior.manifold_dimension > 0 ? prior.least_axes : fit.dimension.estimate;
  if (needed > result.cols() || (is_coarse && is_formless)) {
    result = smoothed(graph, result);
  }
  if (is_formless) {
    // Paths through such data zigzag, so unfolding them inflates the map. It is held to this
    // multiple of the input's radius.
    constexpr double most_growth = 2;
    result *= std::min(1.0, most_growth * rms_radius(start) / rms_radius(result));
  }
  fit.finish(graph, on_principal_axes(result));
  return fit;
}

}  // namespace manifold
