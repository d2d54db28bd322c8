#pragma once

#include "core/base/progress.h"
#include "core/result/fit.h"

namespace manifold {

/// Stretches a connected graph flat from `start`, estimates its dimension, presses it into
/// `output_dimension` axes (0 for the estimate) and lets its lengths recover.
Fit run_accelerated(const Graph& graph, const Matrix& start, int output_dimension,
                    int maximum_iterations, const Progress& progress);

}  // namespace manifold
