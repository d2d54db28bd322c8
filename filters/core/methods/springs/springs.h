#pragma once

#include "core/result/fit.h"

namespace manifold {

/// Flattens a connected graph by its springs. `dimension` is that of the manifold that the samples
/// form, along which the springs then rest; or 0.
Fit flatten_by_springs(const Samples& samples, const Graph& graph, int dimension,
                       const DeformationOptions& options, const Progress& progress);

}  // namespace manifold
