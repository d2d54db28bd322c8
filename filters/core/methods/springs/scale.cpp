#include "core/methods/springs/scale.h"

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Noise lengthens every edge, and the springs pass that on to the whole shape. It cancels between
// the centres of two neighbourhoods a few hops apart, whose distance gives the scale.
double scale_without_noise(const Graph& graph, const Matrix& start, const Matrix& positions) {
  constexpr Index trials = 200;
  constexpr Index hops_in_nodes = 60;
  constexpr Index neighborhood = 10;
  const std::vector<Id> centres = spread_subset(graph.node_count(), trials);
  std::vector<double> ratios(centres.size());
  const auto measure = [&](Index trial) {
    const Id far = graph.nodes_around(centres[trial], hops_in_nodes).back();
    const std::vector<Id> here = graph.nodes_around(centres[trial], neighborhood);
    const std::vector<Id> there = graph.nodes_around(far, neighborhood);
    const auto distance_in = [&](const Matrix& points) {
      return (mean_row(rows_of(points, here)) - mean_row(rows_of(points, there))).norm();
    };
    ratios[trial] =
        distance_in(start) / (distance_in(positions) + std::numeric_limits<double>::min());
  };
  parallel_each(size_of(centres), measure, trials / 4);
  // In thick noise the centres differ across the sheet too, which must not enlarge it.
  return std::min(1.0, quantile(std::move(ratios), 0.5));
}

}  // namespace

double shortfall_quantile(const Graph& graph, const Matrix& positions, double share) {
  return sampled_quantile(size_of(graph.edges()), share, [&](Id index) {
    const Edge& edge = graph.edges()[index];
    return edge.length / (positions.row(edge.ends[0]) - positions.row(edge.ends[1])).norm();
  });
}

double corrected_scale(const Graph& graph, const Matrix& start, const Matrix& positions,
                       const Dimension& dimension) {
  if (!dimension.is_low) {
    // Paths through such data zigzag, so their lengths say little. Its size does.
    constexpr double most_growth = 2;
    return std::min(1.0, most_growth * rms_radius(start) / rms_radius(positions));
  }
  // A shape that is pressed, or only a few edges across, has other reasons for its strain.
  constexpr double least_extent = 5.5;
  const bool is_noisy = dimension.estimate <= positions.cols() &&
                        dimension.extents[0] > least_extent &&
                        shortfall_quantile(graph, positions, 0.9) > noisy_shortfall;
  return is_noisy ? scale_without_noise(graph, start, positions) : 1;
}

}  // namespace manifold
