#pragma once

#include <vector>

#include "core/mesh/shape/topology.h"

namespace manifold {

/// The sides along which to cut a manifold part, so that it is a disc with holes and fit to lie
/// flat. `costs` has the price of cutting each side. One side of each edge is returned.
std::vector<Id> plan_seam(const SurfacePart& part, const Topology& topology, Vector costs);

}  // namespace manifold
