#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Some rows of a larger matrix.
struct RowGroup {
  const std::vector<Id>& ids;
  const Matrix& values;
};

/// Puts groups of points together, centred, as `rows` points on `dimension` axes. The groups lie in
/// rows on the first two axes, or along the only one, without overlap.
Matrix side_by_side(const std::vector<RowGroup>& groups, Index rows, Index dimension);

}  // namespace manifold
