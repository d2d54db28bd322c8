#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace manifold {

/// Finds the edges that jump between layers. `suspicion` is 0 for a trusted edge. The others are
/// admitted, the least suspect first, when they join two components or when their ends are already
/// a few hops or a short detour apart. Returns the rest, the least suspect first; without them the
/// graph has the same components.
std::vector<Id> find_short_circuits(const Samples& samples, const Graph& graph,
                                    const std::vector<float>& suspicion);

}  // namespace manifold
