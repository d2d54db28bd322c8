#include "core/interpolation/slopes.h"

#include <Eigen/Cholesky>

namespace manifold {
namespace {

// The inverse of a scatter matrix, with s / (s^2 + c^2) for each eigenvalue s: unlike a ridge, it
// leaves the large ones almost exact.
Eigen::MatrixXd filtered_inverse(Eigen::MatrixXd scatter) {
  static const double cutoff = 0.02;
  const double size = scatter.trace() + std::numeric_limits<double>::min();
  scatter /= size;
  Eigen::MatrixXd squared = scatter * scatter;
  squared.diagonal().array() += cutoff * cutoff;
  return squared.llt().solve(scatter) / size;
}

}  // namespace

Matrix slope_weights(const Matrix& offsets) {
  if (offsets.cols() <= offsets.rows()) {
    return offsets * filtered_inverse(offsets.transpose() * offsets);
  }
  return filtered_inverse(offsets * offsets.transpose()) * offsets;
}

}  // namespace manifold
