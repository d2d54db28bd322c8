#include "core/graph/components.h"

#include "core/base/subset.h"

namespace manifold {

Components::Components(const Graph& graph)
    : component_of_node(graph.components()), place_of_node(graph.node_count()) {
  std::vector<Id> sizes;
  for (Id node = 0; node < graph.node_count(); ++node) {
    sizes.resize(std::max<std::size_t>(sizes.size(), component_of_node[node] + 1), 0);
    place_of_node[node] = sizes[component_of_node[node]]++;
  }
  std::vector<Id> order = all_ids(size_of(sizes));
  std::stable_sort(order.begin(), order.end(),
                   [&](Id first, Id second) { return sizes[first] > sizes[second]; });
  std::vector<Id> rank_of(order.size());
  for (Id rank = 0; rank < size_of(order); ++rank) {
    rank_of[order[rank]] = rank;
  }
  for (Id& component : component_of_node) {
    component = rank_of[component];
  }
  members = members_by_label(component_of_node);
}

}  // namespace manifold
