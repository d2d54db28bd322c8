#include "core/mesh/seams/parting.h"

#include <algorithm>
#include <functional>

#include "core/base/disjoint_sets.h"
#include "core/base/subset.h"
#include "core/mesh/seams/cutting.h"
#include "core/mesh/shape/topology.h"

namespace manifold {
namespace {

/// A spanning tree of the triangles that crosses the edges on the longest paths from border to
/// border first. Taking out a link parts the surface along the shortest path through its edge.
struct TriangleTree {
  /// Each triangle after its parent.
  std::vector<Id> order{0};
  std::vector<Id> parents;
  std::vector<Id> depths;

  TriangleTree(const Surface& surface, const Vector& costs, const Vector& distances) {
    const Index count = size_of(surface.triangles);
    std::vector<std::pair<double, Id>> sides;
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (surface.mates[side] > side) {
        const auto [from, to] = surface.ends(side);
        sides.emplace_back(distances[from] + costs[side] + distances[to], side);
      }
    }
    std::sort(sides.rbegin(), sides.rend());
    DisjointSets joined(count);
    std::vector<bool> is_link(surface.corner_count());
    for (const auto& [length, side] : sides) {
      const Id mate = surface.mates[side];
      is_link[side] = is_link[mate] = joined.join(side / 3, mate / 3);
    }
    parents.assign(count, no_id);
    depths.assign(count, 0);
    for (std::size_t head = 0; head < order.size(); ++head) {
      const Id triangle = order[head];
      for (Id side = 3 * triangle; side < 3 * triangle + 3; ++side) {
        if (const Id child = surface.mates[side] / 3; is_link[side] && child != parents[triangle]) {
          parents[child] = triangle;
          depths[child] = depths[triangle] + 1;
          order.push_back(child);
        }
      }
    }
  }

  /// For each triangle, the sum of the weights of the `pairs` that its link to its parent parts.
  [[nodiscard]] Vector parted(const std::vector<Link>& pairs, const Vector& weights) const {
    Vector sums = Vector::Zero(size_of(order));
    for (Index pair = 0; pair < size_of(pairs); ++pair) {
      for (auto [first, second] = pairs[pair]; first != second;) {
        Id& deeper = depths[first] > depths[second] ? first : second;
        sums[deeper] += weights[pair];
        deeper = parents[deeper];
      }
    }
    return sums;
  }

  /// Whether each triangle is `top` or below it.
  [[nodiscard]] std::vector<bool> below(Id top) const {
    std::vector<bool> is_below(order.size());
    for (const Id triangle : order) {
      is_below[triangle] = triangle == top || (triangle != 0 && is_below[parents[triangle]]);
    }
    return is_below;
  }
};

}  // namespace

std::vector<Id> plan_parting(const Piece& part, Vector costs, const std::vector<Link>& pairs,
                             double least_share) {
  // What one more piece costs, as a length over the root of the area.
  constexpr double piece_price = 0.2;
  // Enough to tell where the overlap is.
  constexpr Index most_pairs = 4000;
  const Surface& surface = part.surface;
  const Topology& topology = part.topology;
  std::vector<Link> edges;
  std::vector<double> edge_costs;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (const Id mate = surface.mates[side]; mate < 0) {
      costs[side] = 0;
    } else if (mate > side) {
      edges.push_back({side / 3, mate / 3});
      edge_costs.push_back(costs[side]);
    }
  }
  PathForest paths = paths_along_sides(surface, costs);
  const std::vector<Id>& loops = topology.loop_of_vertex;
  paths.add_sources(
      {static_cast<Id>(std::find(loops.begin(), loops.end(), topology.outline) - loops.begin())});
  const TriangleTree tree(surface, costs, paths.distances());
  const Vector prices =
      tree.parted(edges, Eigen::Map<const Vector>(edge_costs.data(), size_of(edges))).array() +
      piece_price * std::sqrt(topology.area);

  std::vector<Link> left;
  for (const Id pair : spread_subset(size_of(pairs), most_pairs)) {
    left.push_back(pairs[pair]);
  }
  const double least_count = least_share * static_cast<double>(left.size());
  std::vector<Id> sides;
  while (!left.empty()) {
    Id top = 0;
    const Vector counts = tree.parted(left, Vector::Ones(size_of(left)));
    counts.cwiseQuotient(prices).maxCoeff(&top);
    if (!sides.empty() && counts[top] < least_count) {
      break;
    }
    const std::vector<bool> is_below = tree.below(top);
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (const Id mate = surface.mates[side];
          mate > side && is_below[side / 3] != is_below[mate / 3]) {
        sides.push_back(side);
      }
    }
    const auto is_parted = [&](const Link& pair) { return is_below[pair[0]] != is_below[pair[1]]; };
    left.erase(std::remove_if(left.begin(), left.end(), is_parted), left.end());
  }
  return sides;
}

}  // namespace manifold
