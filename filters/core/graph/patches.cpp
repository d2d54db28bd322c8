#include "core/graph/patches.h"

#include <hwy/cache_control.h>

#include <cmath>

#include "core/base/subset.h"

namespace manifold {
namespace {

// Half of the seeds follow the count of nodes, and half the area that the nodes cover.
std::vector<Id> choose_seeds(const Graph& graph, Index count) {
  Vector areas(graph.node_count());
  parallel_each(graph.node_count(), [&](Index node) {
    double sum = 0;
    for (const Arc& arc : graph.arcs(node)) {
      sum += graph.edges()[arc.edge].length;
    }
    areas[node] = std::pow(sum / static_cast<double>(graph.arcs(node).size()), 2);
  });
  // The sparsest few nodes are strays and the fringe of the noise, and must not count as area.
  constexpr double bulk = 0.99;
  areas = areas.cwiseMin(sampled_quantile(areas.size(), bulk, std::cref(areas)));
  const double per_node = static_cast<double>(count) / static_cast<double>(2 * areas.size());
  const double per_area = static_cast<double>(count) / (2 * areas.sum());

  // Irregular steps, so that the seeds of a grid do not line up.
  std::vector<Id> seeds;
  double covered = 0;
  double next = scramble(0);
  for (Id node = 0; node < areas.size(); ++node) {
    covered += std::min(1.0, per_node + per_area * areas[node]);
    if (covered > next) {
      seeds.push_back(node);
      next = static_cast<double>(seeds.size()) + scramble(seeds.size());
    }
  }
  return seeds;
}

// Gives each node the patch that reaches it in the fewest hops.
std::vector<Id> flood_from(const Graph& graph, std::vector<Id> queue) {
  std::vector<Id> patch_of_node = first_rows(queue, graph.node_count());
  queue.reserve(graph.node_count());
  for (Index next = 0; next < size_of(queue) && size_of(queue) < graph.node_count(); ++next) {
    // The patches take turns, so each node's arcs are far from the last one's in memory.
    constexpr Index ahead = 16;
    hwy::Prefetch(graph.arcs(queue[std::min(next + ahead, size_of(queue) - 1)]).begin());
    const Id node = queue[next];
    for (const Arc& arc : graph.arcs(node)) {
      if (patch_of_node[arc.to] == no_id) {
        patch_of_node[arc.to] = patch_of_node[node];
        queue.push_back(arc.to);
      }
    }
  }
  return patch_of_node;
}

Patches patches_from(std::vector<Id> patch_of_node) {
  Lists<Id> members = members_by_label(patch_of_node);
  return {std::move(patch_of_node), std::move(members)};
}

}  // namespace

Patches single_node_patches(Index count) { return patches_from(all_ids(count)); }

Patches grow_patches(const Graph& graph, Index count) {
  return graph.node_count() <= count ? single_node_patches(graph.node_count())
                                     : patches_from(flood_from(graph, choose_seeds(graph, count)));
}

}  // namespace manifold
