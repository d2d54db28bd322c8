#pragma once

#include "core/mesh/shape/surface.h"

namespace manifold {

/// Up, but tilted, so that no wall or diagonal of a building is square to it.
inline Eigen::Vector3d upward() { return {0.17, 0.39, 0.9}; }

/// Which side of a surface in space is the outside.
class Facing {
 public:
  /// Adds a bit of surface, whose `normal` is as long as its area.
  void add(const Eigen::Vector3d& place, const Eigen::Vector3d& normal) {
    const double area = normal.norm();
    area_ += area;
    places_ += area * place;
    squares_ += area * place.squaredNorm();
    normals_ += normal;
    flux_ += normal.dot(place);
  }

  /// Whether the normals point to the concave side. A surface that has none is seen from above,
  /// unless it `is_wound`, as its maker chose.
  [[nodiscard]] bool is_inward(bool is_wound) const {
    // That of an arc of 30 degrees. A terrain has less.
    constexpr double least_bulge = 0.1;
    const Eigen::Vector3d centre = places_ / area_;
    const double bulge =
        (flux_ - normals_.dot(centre)) / area_ / std::sqrt(squares_ / area_ - centre.squaredNorm());
    return std::abs(bulge) > least_bulge ? bulge < 0 : !is_wound && normals_.dot(upward()) < 0;
  }

 private:
  double area_ = 0;
  double squares_ = 0;
  double flux_ = 0;
  Eigen::Vector3d places_ = Eigen::Vector3d::Zero();
  Eigen::Vector3d normals_ = Eigen::Vector3d::Zero();
};

}  // namespace manifold
