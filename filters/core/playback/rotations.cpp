#include "core/playback/rotations.h"

#include <Eigen/SVD>
#include <optional>

namespace manifold {
namespace {

// Markley's closed form (1993), for an overlap of norm 1. Empty where it would lose digits: if the
// offsets lie near a line, or are mirrored.
std::optional<Eigen::Matrix3d> rotation_by_cofactors(const Eigen::Matrix3d& overlap) {
  constexpr double least_divisor = 1e-3;
  constexpr int most_steps = 30;
  constexpr double last_step = 1e-8;
  Eigen::Matrix3d cofactors;
  cofactors << overlap.col(1).cross(overlap.col(2)), overlap.col(2).cross(overlap.col(0)),
      overlap.col(0).cross(overlap.col(1));
  const double determinant = cofactors.col(0).dot(overlap.col(0));
  const double squares = cofactors.squaredNorm();
  // Newton's steps fall from a bound to the sum of the singular values.
  double sum = std::sqrt(1 + 2 * std::sqrt(squares + 2 * std::sqrt(3.0) * std::abs(determinant)));
  for (int steps = 0; steps < most_steps; ++steps) {
    const double pairs = (sum * sum - 1) / 2;
    const double divisor = pairs * sum - determinant;
    if (divisor < least_divisor) {
      break;
    }
    const double step = (pairs * pairs - 2 * sum * determinant - squares) / (2 * divisor);
    sum -= step;
    if (std::abs(step) < last_step * divisor) {
      const double settled = (sum * sum - 1) / 2;
      return ((settled + 1) * overlap + sum * cofactors - overlap * overlap.transpose() * overlap) /
             (settled * sum - determinant);
    }
  }
  return {};
}

}  // namespace

Eigen::Matrix3d best_rotation(const Eigen::Matrix3d& overlap) {
  constexpr double tie_break = 1e-9;
  const double size = overlap.norm();
  if (!(size > 0 && std::isfinite(size))) {
    return Eigen::Matrix3d::Identity();
  }
  if (const std::optional<Eigen::Matrix3d> rotation = rotation_by_cofactors(overlap / size)) {
    return *rotation;
  }
  const Eigen::JacobiSVD<Eigen::Matrix3d> svd(
      overlap / size + tie_break * Eigen::Matrix3d::Identity(),
      Eigen::ComputeFullU | Eigen::ComputeFullV);
  Eigen::Matrix3d left = svd.matrixU();
  left.col(2) *= left.determinant() * svd.matrixV().determinant();
  return left * svd.matrixV().transpose();
}

}  // namespace manifold
