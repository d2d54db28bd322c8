#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// The least-squares affine fit around a base point. `offsets` has the offset of an anchor in each
/// row. With the result G, a point at offset t takes the base's value plus the sum over the anchors
/// of (G t)_j times the change of value at anchor j. Directions in which the anchors hardly
/// spread, such as a sheet's normal, get no slope.
Matrix slope_weights(const Matrix& offsets);

}  // namespace manifold
