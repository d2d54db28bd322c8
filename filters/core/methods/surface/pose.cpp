#include "core/methods/surface/pose.h"

#include <Eigen/Geometry>

#include "core/base/subset.h"
#include "core/linalg/axes.h"
#include "core/mesh/shape/facing.h"
#include "core/search/neighbors.h"

namespace manifold {
namespace {

// The mean change of the points along each axis of the map, in two rows.
Matrix mean_slopes(const Matrix& map, const Matrix& points,
                   const std::vector<Triangle>& triangles) {
  double area = 0;
  Matrix sums = Matrix::Zero(2, points.cols());
  for (const auto [a, b, c] : triangles) {
    const Point2 first = place(map, b) - place(map, a);
    const Point2 second = place(map, c) - place(map, a);
    const double sign = std::copysign(1.0, cross(first, second));
    area += sign * cross(first, second);
    sums += sign * (turned_left(first).lazyProduct(points.row(c) - points.row(a)) -
                    turned_left(second).lazyProduct(points.row(b) - points.row(a)));
  }
  return sums / area;
}

// Whether half a turn is due. An axis that winds round has no direction, and the other decides.
bool is_upside_down(const Matrix& slopes) {
  const Eigen::Vector3d first = slopes.row(0);
  const Eigen::Vector3d second = slopes.row(1);
  return (2 * first.norm() > second.norm() ? first.dot(upward().reverse()) : second.dot(upward())) <
         0;
}

}  // namespace

Matrix posed(const Matrix& map, const Matrix& points, const std::vector<Triangle>& triangles,
             const Pose& pose) {
  // A direction that is nearly the normal, or that the surface winds round, says nothing.
  constexpr double least_slope = 0.01;
  Matrix turned = pose.long_side ? centred(map) : on_principal_axes(map, Mirroring::forbidden);
  const Matrix slopes = mean_slopes(turned, points, triangles);
  Point2 along = Point2::Zero();
  if (pose.direction.size() > 0) {
    along = slopes * pose.direction.normalized().transpose();
  }
  const bool follows = along.norm() > least_slope;
  along = follows ? along.normalized() : pose.long_side.value_or(Point2::UnitX());
  Eigen::Matrix2d axes;
  axes << along, turned_left(along);
  if (points.cols() == 3 && !(follows && pose.is_directed) &&
      is_upside_down(axes.transpose() * slopes)) {
    axes *= -1;
  }
  return turned * axes;
}

void pose_sheet(const Matrix& points, Matrix& coordinates) {
  constexpr Index enough = 2000;
  constexpr Index ring = 6;
  const std::vector<Id> some = spread_subset(points.rows(), enough);
  if (size_of(some) <= ring) {
    return;
  }
  const Matrix places = rows_of(points, some);
  const Samples nodes = Samples::from_points(rows_of(coordinates, some).leftCols(2));
  const Matrix& map = nodes.points();
  const Neighbors near = SampleSearch(nodes).around_all(ring, {});
  Facing facing;
  std::vector<Triangle> triangles;
  for (Id node = 0; node < size_of(some); ++node) {
    for (Index rank = 0; rank < ring; ++rank) {
      const Id first = near.ids(node, rank);
      const Id second = near.ids(node, (rank + 1) % ring);
      const Eigen::Vector3d here = position(places, node);
      const Eigen::Vector3d normal =
          (position(places, first) - here).cross(position(places, second) - here);
      const double turn =
          cross(place(map, first) - place(map, node), place(map, second) - place(map, node));
      facing.add(here, turn * normal.normalized());
      triangles.push_back({node, first, second});
    }
  }
  Eigen::Vector2d signs(1, facing.is_inward(false) ? -1 : 1);
  signs *= is_upside_down(signs.asDiagonal() * mean_slopes(map, places, triangles)) ? -1 : 1;
  coordinates.leftCols(2) = coordinates.leftCols(2) * signs.asDiagonal();
}

}  // namespace manifold
