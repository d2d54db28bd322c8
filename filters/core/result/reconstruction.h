#pragma once

#include "core/data/samples.h"

namespace manifold {

/// The error of held-out samples that are rebuilt from 1, 2, ... axes, over their RMS distance from
/// the mean. Both are empty where it was not measured.
struct Reconstruction {
  Vector errors;
  /// The same for PCA.
  Vector linear_errors;
};

/// Rebuilds some samples from the others that are near them on each number of leading axes of their
/// `map`. It needs ten samples.
Reconstruction measure_reconstruction(const Samples& samples, const Matrix& map);

/// The RMS error, in the samples' units, of rebuilding some samples from their neighbours on the
/// map. A fold, a twist or a lost axis shows in it, and a smooth distortion does not.
double rebuild_error(const Samples& samples, const Matrix& coordinates, Index trials);

}  // namespace manifold
