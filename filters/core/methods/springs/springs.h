#pragma once

#include "core/result/fit.h"

namespace manifold {

/// Flattens a connected graph by its springs. They rest along the manifold that the samples form,
/// unless `manifold_dimension` is 0. The Accelerated solver reduces a large graph to patches, which
/// the fit's `reductions` record.
Fit flatten_by_springs(const Samples& samples, const Graph& graph, int manifold_dimension,
                       const DeformationOptions& options, const Progress& progress);

}  // namespace manifold
