#include "core/deformation/fine_level.h"

#include "core/base/fixed_width.h"
#include "core/base/subset.h"

namespace manifold {
namespace {

// Moves `nodes`, a few times, each to the mean of itself and of where its edges would have it.
// An edge wants `length_share` of its rest length, in its present direction.
void relax(const Graph& graph, const std::vector<Id>& nodes, double length_share,
           Matrix& positions) {
  // Enough to reach across a patch.
  constexpr int sweeps = 12;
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

}  // namespace

Matrix polish(const Graph& graph, Matrix positions, const Dimension& dimension) {
  // On too few axes the lengths cannot be kept, and trying would only scatter the neighbours.
  if (!dimension.is_low || dimension.local > positions.cols()) {
    relax(graph, all_ids(graph.node_count()), 0, positions);
    return positions;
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
  // Detail finer than the patches, such as a rib or a crease, is lost in the lift. So is noise,
  // which had better stay lost, and which shows in most edges.
  constexpr double noisy = 1.03;
  if (ratio_at(0.5) < noisy) {
    relax(graph, strained_nodes(graph, positions), 1, positions);
  }
  return positions;
}

}  // namespace manifold
