#include "core/playback/rotations.h"

#include <Eigen/SVD>

namespace manifold {

Eigen::Matrix3d best_rotation(const Eigen::Matrix3d& overlap) {
  constexpr double tie_break = 1e-9;
  const double size = overlap.norm();
  if (!(size > 0 && std::isfinite(size))) {
    return Eigen::Matrix3d::Identity();
  }
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(
      overlap / size + tie_break * Eigen::Matrix3d::Identity(),
      Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d left = svd.matrixU();
  left.col(2) *= left.determinant() * svd.matrixV().determinant();
  return left * svd.matrixV().transpose();
}

}  // namespace manifold
