#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace manifold {

/// The connected components of a graph, the largest first.
struct Components {
  explicit Components(const Graph& graph);

  std::vector<Id> component_of_node;
  /// Each node's index among the members of its component.
  std::vector<Id> place_of_node;
  Lists<Id> members;
};

}  // namespace manifold
