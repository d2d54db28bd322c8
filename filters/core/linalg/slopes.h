#pragma once

#include <Eigen/Cholesky>

#include "core/base/matrix.h"

namespace manifold {

/// Multiplies by the inverse of a scatter matrix, with s / (s^2 + c^2) for each eigenvalue s:
/// unlike a ridge, that leaves the large ones almost exact.
template <class Square, class Right>
Right filtered_solve(Square scatter, const Right& right) {
  // A direction with less of the spread than this is curvature or noise.
  constexpr double cutoff = 0.02;
  const double size = scatter.trace() + std::numeric_limits<double>::min();
  scatter /= size;
  Square squared = scatter.lazyProduct(scatter);
  squared.diagonal().array() += cutoff * cutoff;
  return squared.llt().solve(Right(scatter.lazyProduct(right))) / size;
}

/// The least-squares affine fit around a base point. `offsets` has the offset of an anchor in each
/// row. With the result G, a point at offset t takes the base's value plus the sum over the anchors
/// of (G t)_j times the change of value at anchor j. Directions in which the anchors hardly
/// spread, such as a sheet's normal, get no slope.
Matrix slope_weights(const Matrix& offsets);

}  // namespace manifold
