#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// Eigenvalues, the largest first, with one eigenvector in each row.
struct Spectrum {
  Vector values;
  Matrix vectors;
};

/// At most `limit` eigenpairs of a symmetric matrix. For a large matrix they are approximate.
Spectrum leading_spectrum(const Matrix& symmetric, Index limit);

struct PrincipalAxes {
  RowVector mean;
  /// One axis in each row.
  Matrix axes;
  Vector variances;

  /// The coordinates of `points` on the axes. Those of a row do not depend on the other rows.
  [[nodiscard]] Matrix project(const Matrix& points) const;
};

/// At most `limit` axes. Those of very many wide points come from a subset.
PrincipalAxes principal_axes(const Matrix& points, Index limit);

/// An axis with less of the first one's variance is too thin to matter to a search or a map.
constexpr double negligible_variance = 1e-10;

/// Which of `variances`, the largest first, exceed `share` of the first.
Eigen::Array<bool, Eigen::Dynamic, 1> holds_variance(const Vector& variances, double share);

enum class Mirroring { allowed, forbidden };

/// The matrix with orthonormal rows or columns that is nearest to `overlap`. With
/// overlap = from.transpose() * to, it turns `from` to face `to`. Mirroring can be forbidden only
/// for a square matrix. An overlap that is not finite gives the identity.
Matrix nearest_rotation(const Matrix& overlap, Mirroring mirroring = Mirroring::allowed);

RowVector mean_row(const Matrix& points);
Matrix centred(Matrix points);

/// Takes the given means off the columns, and then the means off the rows.
void centre_doubly(Matrix& values, const RowVector& column_means);

/// The RMS distance of the rows from their mean.
double rms_radius(const Matrix& points);

}  // namespace manifold
