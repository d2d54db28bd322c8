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

/// From each row of `from` to each of `to`, for few columns.
Matrix squared_distances(const Matrix& from, const Matrix& to);

/// values += factor * added. Returns the sum of the new values times `next`, which may be `values`.
double add_and_multiply(double* values, double factor, const double* added, const double* next,
                        Index length);

/// Writes the places of the values below `bound` to `places`, and returns how many there are.
Index find_below(const float* values, Index count, float bound, Id* places);

/// Replaces each value v by exp(factor v), which must not exceed 1.
void exponentiate(double* values, Index count, double factor);

/// One task of the sums below, for the points [begin, end). `axes` and `push` hold one axis after
/// another, `stride` apart. `begin` and `stride` are multiples of `panel_rows`, and outputs are
/// written up to the next such multiple.
struct PairJob {
  const double* axes;
  const double* masses;
  Index count;
  Index width;
  Index stride;
  Index begin;
  Index end;
  double* push;
  double* sums;
};

/// Two sums over all points j, with a row for each point i. They are taken on all threads.
struct PairSums {
  Matrix push;
  Vector sums;
};

/// The sums of mass_j u_ij and of mass_j d_ij, where u_ij is the unit vector from j to i.
PairSums repel(const Matrix& points, const Vector& masses);

/// With w_ij = 1 / (1 + |y_i - y_j|^2), the sums of w_ij^2 (y_i - y_j) and of w_ij.
PairSums sum_cauchy(const Matrix& points);

/// The same sums for a few targets, over chosen sources that have masses. A row of `sources` holds
/// `width` coordinates, the mass, and what stands for the 1 in w. `targets` and `push` hold one
/// axis after another, and they and `sums` have room for `panel_rows` targets.
struct SourceJob {
  const float* sources;
  const Id* chosen;
  Index chosen_count;
  Index width;
  const float* targets;
  Index target_count;
  float* push;
  float* sums;
};
void sum_cauchy(const SourceJob& job);

}  // namespace manifold::simd
