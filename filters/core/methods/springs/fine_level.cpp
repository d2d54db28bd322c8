#include "core/methods/springs/fine_level.h"

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/geometry/dimension.h"
#include "core/linalg/pca.h"
#include "core/methods/springs/scale.h"

namespace manifold {
namespace {

// Enough to reach across a large patch.
constexpr int most_sweeps = 12;

// Moves `nodes`, `sweeps` times, each to the mean of itself and of where its edges would have it.
// An edge wants `length_share` of its rest length, in its present direction.
void relax(const Graph& graph, const std::vector<Id>& nodes, double length_share, int sweeps,
           Matrix& positions) {
  Matrix moves(size_of(nodes), positions.cols());
  with_fixed_width(positions.cols(), [&](auto width) {
    const auto find_moves = [&](Index begin, Index end) {
      Row<width> gap(positions.cols());
      for (Index index = begin; index < end; ++index) {
        const Span<const Arc> arcs = graph.arcs(nodes[index]);
        auto move = row_at<width>(moves, index);
        move.setZero();
        for (const Arc& arc : arcs) {
          gap = row_at<width>(positions, arc.to) - row_at<width>(positions, nodes[index]);
          const double length = std::sqrt(gap.squaredNorm() + std::numeric_limits<double>::min());
          move += gap * (1 - length_share * graph.edges()[arc.edge].length / length);
        }
        move /= static_cast<double>(arcs.size() + 1);
      }
    };
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      parallel_blocks(moves.rows(), light_block, find_moves);
      parallel_each(moves.rows(), [&](Index index) {
        row_at<width>(positions, nodes[index]) += row_at<width>(moves, index);
      });
    }
  });
}

// The nodes that are clearly strained, and their neighbours.
std::vector<Id> strained_nodes(const Graph& graph, const Matrix& positions) {
  constexpr double clear_strain = 0.06;
  const Vector strain = node_strain(graph, positions);
  std::vector<Id> nodes;
  std::vector<char> is_listed(graph.node_count(), 0);
  for (Id node = 0; node < graph.node_count(); ++node) {
    if (strain[node] > clear_strain) {
      is_listed[node] = 1;
      for (const Arc& arc : graph.arcs(node)) {
        is_listed[arc.to] = 1;
      }
    }
  }
  for (Id node = 0; node < graph.node_count(); ++node) {
    if (is_listed[node] != 0) {
      nodes.push_back(node);
    }
  }
  return nodes;
}

// Draws each node towards its neighbours, and then gives each axis its spread back.
Matrix smoothed(const Graph& graph, const Matrix& positions, int sweeps) {
  Matrix result = principal_axes(positions, positions.cols()).project(positions);
  const RowVector spreads = result.colwise().norm();
  relax(graph, all_ids(graph.node_count()), 0, sweeps, result);
  result = centred(result);
  const RowVector left = result.colwise().norm().array() + std::numeric_limits<double>::min();
  return result * spreads.cwiseQuotient(left).asDiagonal();
}

}  // namespace

Matrix polish(const Graph& graph, Matrix positions, const Dimension& dimension) {
  // On too few axes the lengths cannot be kept, and trying would only scatter the neighbours.
  if (!dimension.is_low || dimension.local > positions.cols()) {
    constexpr Index nodes_per_sweep = 2500;
    return smoothed(
        graph, positions,
        static_cast<int>(std::min<Index>(most_sweeps, graph.node_count() / nodes_per_sweep)));
  }
  // Coarse edges cut across bends, so the coarse level comes out a little small. Where the samples'
  // own edges agree closely on by how much, they give the true scale.
  constexpr double agreement = 1.02;
  const double low = shortfall_quantile(graph, positions, 0.25);
  const double high = shortfall_quantile(graph, positions, 0.75);
  if (high < agreement * low) {
    positions *= (low + high) / 2;
  }
  // Detail finer than the patches, such as a rib or a crease, is lost in the lift. So is noise,
  // which had better stay lost, and which shows in most edges.
  if (shortfall_quantile(graph, positions, 0.5) < noisy_shortfall) {
    relax(graph, strained_nodes(graph, positions), 1, most_sweeps, positions);
  }
  return positions;
}

Matrix without_zigzag(const Graph& graph, const Matrix& start, Matrix positions,
                      const Dimension& dimension) {
  // The share of a short stretch's variance that lies along a smooth curve.
  constexpr double smooth = 0.75;
  constexpr Index short_stretch = 8;
  if (dimension.local > 1 || positions.cols() == 1 ||
      tangent_spectrum(graph, start, short_stretch)[0] > smooth) {
    return positions;
  }
  return smoothed(graph, positions, 1);
}

}  // namespace manifold
