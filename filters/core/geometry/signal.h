#pragma once

#include <optional>

#include "core/data/samples.h"

namespace manifold {

/// The samples on their leading principal axes, if all other axes hold only round-off or white
/// noise, which would lengthen every distance. At least `least_axes` are kept. `width` is the
/// number of features that the samples came from.
std::optional<Samples> without_noise_axes(const Samples& samples, Index width, Index least_axes);

}  // namespace manifold
