#include "core/deformation/fine_level.h"

#include "core/base/fixed_width.h"
#include "core/base/subset.h"

namespace manifold {
namespace {

// Moves every node, `sweeps` times, to the mean of itself and of where its edges would have it.
// An edge wants `length_share` of its rest length, in its present direction.
Matrix relax(const Graph& graph, Matrix positions, double length_share, int sweeps) {
  Matrix next(positions.rows(), positions.cols());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    with_fixed_width(positions.cols(), [&](auto width) {
      parallel_blocks(positions.rows(), light_block, [&](Index begin, Index end) {
        Row<width> gap(positions.cols());
        Row<width> pull(positions.cols());
        for (Index node = begin; node < end; ++node) {
          pull.setZero();
          for (const Arc& arc : graph.arcs(node)) {
            gap = row_at<width>(positions, arc.to) - row_at<width>(positions, node);
            const double length = std::sqrt(gap.squaredNorm() + std::numeric_limits<double>::min());
            pull += gap - gap / length * (length_share * graph.edges()[arc.edge].length);
          }
          row_at<width>(next, node) =
              row_at<width>(positions, node) + pull / (graph.arcs(node).size() + 1);
        }
      });
    });
    positions.swap(next);
  }
  return positions;
}

}  // namespace

Matrix polish(const Graph& graph, Matrix positions, const Dimension& dimension) {
  const int sweeps = 12;
  // On too few axes the lengths cannot be kept, and trying would only scatter the neighbours.
  if (!dimension.is_low || dimension.local > positions.cols()) {
    return relax(graph, std::move(positions), 0, sweeps);
  }
  const auto ratio_at = [&](double share) {
    return sampled_quantile(size_of(graph.edges()), share, [&](Id index) {
      const Edge& edge = graph.edges()[index];
      return edge.length / (positions.row(edge.ends[0]) - positions.row(edge.ends[1])).norm();
    });
  };
  // Coarse edges cut across bends, so the coarse level comes out a little small. Where the samples'
  // own edges agree closely on by how much, they give the true scale.
  constexpr double agreement = 1.02;
  const double low = ratio_at(0.25);
  const double high = ratio_at(0.75);
  if (high < agreement * low) {
    positions *= (low + high) / 2;
  }
  // Detail finer than the patches, such as a rib or a crease, is lost in the lift. Noise is too,
  // and had better stay lost, but it shows in most edges.
  const double noisy = 1.03;
  constexpr double lost_detail = 1.05;
  if (ratio_at(0.5) < noisy && ratio_at(0.99) > lost_detail) {
    return relax(graph, std::move(positions), 1, sweeps);
  }
  return positions;
}

}  // namespace manifold
