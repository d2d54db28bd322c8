#pragma once

#include <cmath>
#include <limits>

#include "core/mesh/shape/sheet.h"

namespace manifold {

/// The energy of one face in a map: a spring on each side, and a barrier against turning over.
///
///     mass * (sum of strain^2  +  weight * (|shear|^2 + (area - 1)^2) / area)
///
/// `area` is the determinant of the face's Jacobian, and `shear` its part that changes angles.
class Membrane {
 public:
  using Point = Eigen::Vector2d;
  using Corners = std::array<Point, 3>;

  Membrane() = default;
  explicit Membrane(const Face& face) : vertices_(face.corners), mass_(face.mass) {
    const Sides& sides = face.sides;
    const double doubled_area = 2 * solid_area_of(sides);
    const auto [shortest, longest] = std::minmax({sides[0], sides[1], sides[2]});
    inverse_sides_ = {1 / sides[0], 1 / sides[1], 1 / sides[2]};
    inverse_height_ = sides[0] / doubled_area;
    foot_ = dot_at(sides, 0) * inverse_sides_[0] * inverse_sides_[0];
    // A face whose corners are nearly on a line would be far stiffer than its neighbours.
    barrier_ = mass_ * barrier_weight * doubled_area / (shortest * longest);
  }

  [[nodiscard]] const Triangle& vertices() const { return vertices_; }

  [[nodiscard]] Corners corners_in(const Matrix& map) const {
    return {place(map, vertices_[0]), place(map, vertices_[1]), place(map, vertices_[2])};
  }

  /// Where corner 0 belongs, if the face keeps its angles, and how firmly.
  [[nodiscard]] std::pair<Point, double> similar_apex(const Corners& at) const {
    const Point third = shear_slope(2);
    const Point first = shear_slope(0);
    const Point others = times(third, at[2] - at[1]);
    const Point inverse = Point(first.x(), -first.y()) / first.squaredNorm();
    return {at[1] - times(inverse, others),
            first.squaredNorm() / (inverse_height_ * inverse_sides_[0])};
  }

  /// Infinite if the face is turned over.
  [[nodiscard]] double energy(const Corners& at) const {
    const Stretch stretch = stretch_at(at);
    if (!(stretch.area > 0)) {
      return std::numeric_limits<double>::infinity();
    }
    double springs = 0;
    for (int side = 0; side < 3; ++side) {
      const double strain = (at[(side + 1) % 3] - at[side]).norm() * inverse_sides_[side] - 1;
      springs += strain * strain;
    }
    const double growth = stretch.area - 1;
    return mass_ * springs +
           barrier_ * (stretch.shear.squaredNorm() + growth * growth) / stretch.area;
  }

  /// Minus the gradient of the energy. Inlined, it shares its roots with stiffness().
  [[nodiscard]] EIGEN_ALWAYS_INLINE Corners forces(const Corners& at) const {
    const Stretch stretch = stretch_at(at);
    const double inverse_area = 1 / stretch.area;
    const double pressure =
        barrier_ * ((1 + stretch.shear.squaredNorm()) * inverse_area * inverse_area - 1);
    Corners pulls;
    for (int side = 0; side < 3; ++side) {
      const Point along = at[(side + 1) % 3] - at[side];
      const double inverse = inverse_sides_[side];
      pulls[side] = 2 * mass_ * inverse * (inverse - 1 / along.norm()) * along;
    }
    Corners force;
    for (int corner = 0; corner < 3; ++corner) {
      const Point slope = shear_slope(corner);
      force[corner] = pulls[corner] - pulls[(corner + 2) % 3] + pressure * area_slope(at, corner) -
                      2 * barrier_ * inverse_area * times({slope.x(), -slope.y()}, stretch.shear);
    }
    return force;
  }

  /// The Hessian for the first `count` corners, without the terms that can make it indefinite:
  /// the buckling of a compressed spring, and the second derivative of the area.
  template <int count>
  [[nodiscard]] EIGEN_ALWAYS_INLINE Eigen::Matrix<double, 2 * count, 2 * count> stiffness(
      const Corners& at) const {
    const Stretch stretch = stretch_at(at);
    const double inverse_area = 1 / stretch.area;
    Eigen::Matrix<double, 2 * count, 3> slopes;
    for (int corner = 0; corner < count; ++corner) {
      const Point growth = inverse_area * area_slope(at, corner);
      const Point slope = shear_slope(corner);
      slopes.template block<2, 1>(2 * corner, 0) =
          Point(slope.x(), -slope.y()) - stretch.shear.x() * growth;
      slopes.template block<2, 1>(2 * corner, 1) =
          Point(slope.y(), slope.x()) - stretch.shear.y() * growth;
      slopes.template block<2, 1>(2 * corner, 2) = growth;
    }
    Eigen::Matrix<double, 2 * count, 2 * count> hessian =
        (2 * barrier_ * inverse_area * slopes).lazyProduct(slopes.transpose());
    for (int from = 0; from < 3; ++from) {
      const int to = (from + 1) % 3;
      if (from >= count && to >= count) {
        continue;
      }
      const Eigen::Matrix2d spring = spring_stiffness(at[to] - at[from], inverse_sides_[from]);
      if (from < count) {
        hessian.template block<2, 2>(2 * from, 2 * from) += spring;
      }
      if (to < count) {
        hessian.template block<2, 2>(2 * to, 2 * to) += spring;
      }
      if (from < count && to < count) {
        hessian.template block<2, 2>(2 * from, 2 * to) -= spring;
        hessian.template block<2, 2>(2 * to, 2 * from) -= spring;
      }
    }
    return hessian;
  }

 private:
  // With less, strongly curved surfaces get slivers; with more, the edges are strained more.
  static constexpr double barrier_weight = 0.35;

  struct Stretch {
    Point shear;
    double area;
  };

  /// The product of two complex numbers.
  static Point times(const Point& first, const Point& second) {
    return first.x() * second + first.y() * turned_left(second);
  }

  [[nodiscard]] Stretch stretch_at(const Corners& at) const {
    const Point base = at[1] - at[0];
    const Point along = base * inverse_sides_[0];
    const Point across = (at[2] - at[0] - foot_ * base) * inverse_height_;
    return {along + turned_left(across), cross(along, across)};
  }

  /// The shear is the sum over the corners of this times the place, as complex numbers.
  [[nodiscard]] Point shear_slope(int corner) const {
    const Point second(inverse_sides_[0], -foot_ * inverse_height_);
    const Point third(0, inverse_height_);
    return corner == 0 ? Point(-second - third) : corner == 1 ? second : third;
  }

  [[nodiscard]] Point area_slope(const Corners& at, int corner) const {
    return inverse_sides_[0] * inverse_height_ *
           turned_left(at[(corner + 2) % 3] - at[(corner + 1) % 3]);
  }

  [[nodiscard]] Eigen::Matrix2d spring_stiffness(const Point& along, double inverse_rest) const {
    const double inverse_length = 1 / along.norm();
    const double tension = std::max(0.0, 1 - inverse_length / inverse_rest);
    const Point unit = along * inverse_length;
    return 2 * mass_ * inverse_rest * inverse_rest *
           ((1 - tension) * unit * unit.transpose() + tension * Eigen::Matrix2d::Identity());
  }

  Triangle vertices_;
  double mass_;
  double barrier_;
  Sides inverse_sides_;
  /// At rest, corner 2 is this high over side 0, at this share of its length.
  double inverse_height_;
  double foot_;
};

/// An energy per unit of mass that needs no lowering: the strain is at single precision.
constexpr double negligible_energy = 1e-14;

}  // namespace manifold
