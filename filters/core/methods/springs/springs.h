#pragma once

#include "core/methods/springs/prior.h"
#include "core/result/fit.h"

namespace manifold {

/// Flattens a connected graph by its springs. The Accelerated solver reduces a large graph to
/// patches, which the fit's `reductions` record.
Fit flatten_by_springs(const Samples& samples, const Graph& graph, const Prior& prior,
                       const DeformationOptions& options, const Progress& progress);

}  // namespace manifold
