#pragma once

#include "core/data/samples.h"

namespace manifold {

/// What a neighbourhood says of each dimension d, at the place d - 1.
struct LocalSpectrum {
  /// The largest variance that a quadratic in the first d axes leaves on another axis, over what
  /// one in the first d - 1 leaves on axis d. A bend is such a quadratic, and a real axis is not.
  Vector drops;
  /// That largest variance over what white noise with the rest of the variance would show.
  Vector roughness;
  /// The number of equal axes that would spread as evenly as the first d.
  Vector even_axes;
};

/// The number of equal axes on which `count` samples would spread as evenly. `unevenness` is the
/// sum of their squared variances over the square of the sum.
double even_axes(double unevenness, Index count);

/// For the dimensions up to `most`. Where the samples are too few for a quadratic, the variances
/// are taken as they are.
LocalSpectrum local_spectrum(const Samples& neighborhood, Index most);

}  // namespace manifold
