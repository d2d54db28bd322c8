#pragma once

#include <vector>

#include "core/mesh/shape/topology.h"

namespace manifold {

/// The sides of short cuts that put the two triangles of each of the `pairs` into different pieces
/// of a disc with holes. `costs` has the price of cutting each side. The best cuts come first, and
/// the plan ends before one that would part less than `least_share` of the pairs.
std::vector<Id> plan_parting(const Piece& part, Vector costs, const std::vector<Link>& pairs,
                             double least_share);

}  // namespace manifold
