#pragma once

#include <Eigen/Geometry>

namespace manifold {

/// The rotation that best takes some offsets to others. `overlap` is the sum of each new offset
/// times the transpose of its old one. Offsets in a plane fix it; of those that fit offsets on a
/// line, it is the least.
Eigen::Matrix3d best_rotation(const Eigen::Matrix3d& overlap);

}  // namespace manifold
