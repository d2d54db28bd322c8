#pragma once

#include "core/result/fit.h"

namespace manifold {

/// Where lengths cannot be kept, each node ends up slightly displaced, and no smooth inverse fits
/// such a map. This makes the first `axes` of the fits a smooth function of the `nodes`, which must
/// have points, and keeps that if it rebuilds them better. Returns the error of rebuilding, scaled
/// so that below 1 is negligible.
double polish(const Samples& nodes, const Graph& graph, Index axes, std::vector<Fit>& fits);

}  // namespace manifold
