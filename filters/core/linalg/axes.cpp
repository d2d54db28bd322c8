#include "core/linalg/axes.h"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>
#include <complex>

namespace manifold {
namespace {

// Turns the plane of two axes to where the fourth moments are least, which is along a box's sides.
void turn_upright(Matrix& coordinates, Index first, Index second) {
  std::complex<double> corners = 0;
  for (const auto& row : coordinates.rowwise()) {
    const std::complex<double> point(row[first], row[second]);
    corners += (point * point) * (point * point);
  }
  const std::complex<double> turn = std::polar(1.0, -std::arg(-corners) / 4);
  for (auto row : coordinates.rowwise()) {
    const std::complex<double> point = turn * std::complex<double>(row[first], row[second]);
    row[first] = point.real();
    row[second] = point.imag();
  }
  if (coordinates.col(first).squaredNorm() < coordinates.col(second).squaredNorm()) {
    coordinates.col(first).swap(coordinates.col(second));
  }
}

void settle_ties(const Vector& variances, Matrix& coordinates) {
  constexpr double tie = 0.99;
  constexpr Index shown_axes = 3;
  // Three planes take turns; each sweep squares the remaining tilt.
  constexpr int sweeps = 5;
  const Index axes = std::min(shown_axes, variances.size());
  for (int sweep = 0; sweep < (axes == shown_axes ? sweeps : 1); ++sweep) {
    for (Index first = 0; first < axes; ++first) {
      for (Index second = first + 1; second < axes; ++second) {
        if (variances[second] > tie * variances[first]) {
          turn_upright(coordinates, first, second);
        }
      }
    }
  }
}

}  // namespace

void fix_axis_signs(Matrix& coordinates) {
  // A smaller skewness is left by the solver on a symmetric shape.
  constexpr double least_skewness = 2e-3;
  for (auto axis : coordinates.colwise()) {
    const double deviation = std::sqrt(axis.squaredNorm() / static_cast<double>(axis.size()));
    double lean = (axis.array() / deviation).cube().mean();
    if (std::abs(lean) < least_skewness) {
      lean = -*std::find_if(axis.begin(), axis.end(),
                            [&](double value) { return 2 * std::abs(value) >= deviation; });
    }
    if (lean < 0) {
      axis = -axis;
    }
  }
}

Matrix on_principal_axes(const Matrix& coordinates, Mirroring mirroring) {
  const PrincipalAxes pca = principal_axes(coordinates, coordinates.cols());
  Matrix turned = pca.project(coordinates);
  settle_ties(pca.variances, turned);
  fix_axis_signs(turned);
  if (mirroring == Mirroring::forbidden &&
      Eigen::Matrix2d(coordinates.transpose().lazyProduct(turned)).determinant() < 0) {
    turned.col(1) *= -1;
  }
  return turned;
}

}  // namespace manifold
