#pragma once

#include "core/result/fit.h"

namespace manifold {

/// Where lengths cannot be kept, each node is left a little off, as its own neighbours happen to
/// lie, and no smooth inverse fits that. This makes the first `axes` of the fits a smooth function
/// of the `nodes`, which have points, if those are then rebuilt better. Returns the error of
/// rebuilding them over one that is negligible.
double polish(const Samples& nodes, const Graph& graph, Index axes, std::vector<Fit>& fits);

}  // namespace manifold
