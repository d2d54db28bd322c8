#pragma once

#include <vector>

#include "core/mesh/shape/simplify.h"
#include "core/mesh/shape/topology.h"

namespace manifold {

/// The sides along which to cut a manifold part, so that it is a disc with holes and fit to lie
/// flat. `costs` has the price of cutting each side. One side of each edge is returned.
std::vector<Id> plan_seam(const Piece& part, Vector costs);

struct Relief {
  /// The strain of the part's map, or 0 if it has none yet.
  double strain;
  double goal;
  /// Each step doubles the detail that is taken into account.
  int fineness;
  /// Whether the part has no seam yet, so that a first one must be sure to be needed.
  bool is_whole;
};

/// More sides to cut in a disc with holes that is wound one way, so that its strain falls to about
/// the goal. It stays in one piece. `levels` simplify it.
std::vector<Id> plan_relief(const Piece& part, const std::vector<SheetLevel>& levels,
                            const Vector& costs, Relief relief);

}  // namespace manifold
