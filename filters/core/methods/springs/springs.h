#pragma once

#include "core/result/fit.h"

namespace manifold {

/// Flattens a connected graph by its springs.
Fit flatten_by_springs(const Samples& samples, const Graph& graph,
                       const DeformationOptions& options, const Progress& progress);

}  // namespace manifold
