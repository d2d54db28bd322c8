#pragma once

#include "core/base/progress.h"
#include "core/result/fit.h"

namespace manifold {

/// Stretches a connected graph flat from `start`, estimates its dimension, presses it into
/// `output_dimension` axes (0 for the estimate) and lets its lengths recover. `tangent_axes` is the
/// dimension of the manifold that the nodes form, or 0.
Fit run_accelerated(const Graph& chords, const Matrix& start, int tangent_axes,
                    int output_dimension, int maximum_iterations, const Progress& progress);

}  // namespace manifold
