#pragma once

#include "core/geometry/dimension_figures.h"
#include "core/graph/graph.h"

namespace manifold {

/// The factor that brings `positions`, the flattened form of `start`, to true scale where the
/// edges alone cannot: on noisy samples, and on data with no low dimension.
double corrected_scale(const Graph& graph, const Matrix& start, const Matrix& positions,
                       const Dimension& dimension);

/// A quantile of the edges' rest lengths over their lengths at `positions`.
double shortfall_quantile(const Graph& graph, const Matrix& positions, double share);

/// A shortfall that, if common, shows the samples to be noisy.
constexpr double noisy_shortfall = 1.03;

}  // namespace manifold
