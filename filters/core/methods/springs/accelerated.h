#pragma once

#include "core/base/progress.h"
#include "core/methods/springs/prior.h"
#include "core/result/fit.h"

namespace manifold {

/// Stretches a connected graph flat from `start`, estimates its dimension, presses it into
/// `output_dimension` axes (0 for the estimate) and lets its lengths recover. The edges of `chords`
/// are straight.
Fit run_accelerated(const Graph& chords, const Matrix& start, const Prior& prior,
                    int output_dimension, int maximum_iterations, const Progress& progress);

}  // namespace manifold
