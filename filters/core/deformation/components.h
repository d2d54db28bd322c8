#pragma once

#include <functional>
#include <vector>

#include "core/deformation/piece.h"

namespace manifold {

/// The connected components of a graph, the largest first.
struct Components {
  explicit Components(const Graph& graph);

  std::vector<Id> component_of_node;
  /// Each node's index among the members of its component.
  std::vector<Id> place_of_node;
  Lists<Id> members;
};

/// Gets a component's number, its samples and its graph.
using FlattenOne = std::function<Piece(Id, const Samples&, const Graph&, const Progress&)>;

std::vector<Piece> flatten_each(const Components& components, const Samples& samples,
                                const Graph& graph, const FlattenOne& flatten,
                                const Progress& progress);

}  // namespace manifold
