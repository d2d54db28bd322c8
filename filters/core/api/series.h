#pragma once

#include "core/data/features.h"
#include "core/data/options.h"

namespace manifold {

/// Coordinates for `rows` to serve as `Input::reference`, from the result for an earlier time.
/// Rows are matched by their order if that keeps neighbours together, else by their features; the
/// latter leaves NaN in all but a subset. Empty if neither can be done, as for a precomputed matrix
/// whose rows were shuffled.
Matrix reference_from(const Features& earlier, const Matrix& earlier_coordinates,
                      const Features& rows, const DistanceOptions& distance);

}  // namespace manifold
