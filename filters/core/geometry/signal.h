#pragma once

#include <optional>

#include "core/data/samples.h"

namespace manifold {

struct AxisRange {
  Index least;
  Index most;
  /// Multiplies the number of axes that stand out: the next ones still hold some of the signal.
  double surplus = 1;
};

/// The samples on their leading principal axes, if all other axes hold only round-off or white
/// noise, which would lengthen every distance. `kept` bounds their number. `width` is the
/// number of features that the samples came from.
std::optional<Samples> without_noise_axes(const Samples& samples, Index width, AxisRange kept);

}  // namespace manifold
