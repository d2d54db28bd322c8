#pragma once

#include <vector>

#include "core/result/embedding.h"

namespace manifold {

/// A recording as it is shown: centred, in three axes, and with no turning from one stage to the
/// next.
struct Track {
  Recording stages;
  std::vector<Iteration> history;
};

/// The first stage is turned to face `start`, the centred nodes as the input shows them. The three
/// axes then follow the leading principal axes.
Track track_of(Recording stages, const Matrix& start);

/// The largest of `variances`, which come in falling order, as shares of their sum.
std::array<double, recorded_axes> variance_ratios(const Vector& variances);

}  // namespace manifold
