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
  const std::vector<Id> rank_of = first_rows(order, size_of(order));
  component_of_node = ids_at(rank_of, std::move(component_of_node));
  members = members_by_label(component_of_node);
}

}  // namespace manifold
