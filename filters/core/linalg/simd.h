#pragma once

#include "core/base/matrix.h"

// The inner loops that pay for the widest vectors of the processor, chosen at run time. Eigen fixes
// its vectors when compiled, and a threaded BLAS does not promise one result for any thread count.
namespace manifold::simd {

/// A multiple of two vectors on every target.
constexpr Index panel_bytes = 128;
template <class Real>
constexpr Index panel_rows = panel_bytes / sizeof(Real);

/// out(i, j) = row i of `left` times row j of the packed matrix. `panels` holds, for each group of
/// `panel_rows` rows, their values column after column. `out` has room for whole panels.
template <class Real>
struct ProductJob {
  const Real* left;
  Index left_rows;
  Index left_stride;
  const Real* panels;
  Index panel_count;
  Index depth;
  Real* out;
  Index out_stride;
};
void multiply(const ProductJob<float>& job);
void multiply(const ProductJob<double>& job);

double squared_distance(const double* first, const double* second, Index length);

/// Writes the places of the values below `bound` to `places`, and returns how many there are.
Index find_below(const float* values, Index count, float bound, Id* places);

/// One row for each axis of `points`, filled up with `padding` to a multiple of `panel_rows`.
inline Matrix padded_axes(const Matrix& points, double padding) {
  constexpr Index panel = panel_rows<double>;
  const Index stride = (points.rows() + panel - 1) / panel * panel;
  Matrix axes = Matrix::Constant(points.cols(), stride, padding);
  axes.leftCols(points.rows()) = points.transpose();
  return axes;
}

/// For the points [begin, end): the sums over all points j of mass_j u_ij and of mass_j d_ij.
/// `axes` and `push` hold one axis after another, `stride` apart. `begin` and `stride` are
/// multiples of `panel_rows`, and outputs are written up to the next such multiple.
struct RepulsionJob {
  const double* axes;
  const double* masses;
  Index count;
  Index width;
  Index stride;
  Index begin;
  Index end;
  double* push;
  double* distance_sums;
};
void repel(const RepulsionJob& job);

/// Replaces each value v by exp(factor v), which must not exceed 1.
void exponentiate(double* values, Index count, double factor);

/// With w_ij = 1 / (1 + |y_i - y_j|^2), for the points i of [begin, end): the sums over all
/// `stride` points j of w_ij^2 (y_i - y_j) and of w_ij. The layout is that of a RepulsionJob.
struct CauchyJob {
  const double* axes;
  Index width;
  Index stride;
  Index begin;
  Index end;
  double* push;
  double* sums;
};
void sum_cauchy(const CauchyJob& job);

}  // namespace manifold::simd
