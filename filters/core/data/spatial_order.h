#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// The ids of the rows of `points` along a Z-shaped curve through the first three columns, with
/// equal rows next to each other.
std::vector<Id> spatial_order(const Matrix& points);

}  // namespace manifold
