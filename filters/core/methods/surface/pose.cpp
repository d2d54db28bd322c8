#include "core/methods/surface/pose.h"

#include <Eigen/Geometry>

#include "core/linalg/axes.h"
#include "core/mesh/shape/facing.h"

namespace manifold {
namespace {

// The mean change of the points along each axis of the map, in two rows.
Matrix mean_slopes(const Matrix& map, const Matrix& points, const std::vector<Link>& links) {
  Eigen::Matrix2d scatter = Eigen::Matrix2d::Zero();
  Matrix moments = Matrix::Zero(2, points.cols());
  for (const auto [from, to] : links) {
    const Point2 step = place(map, to) - place(map, from);
    scatter += step * step.transpose();
    moments += step.lazyProduct(points.row(to) - points.row(from));
  }
  return scatter.inverse() * moments;
}

// Whether half a turn is due. An axis that winds round has no direction, and the other decides.
bool is_upside_down(const Matrix& slopes) {
  const Eigen::Vector3d first = slopes.row(0);
  const Eigen::Vector3d second = slopes.row(1);
  return (2 * first.norm() > second.norm() ? first.dot(upward().reverse()) : second.dot(upward())) <
         0;
}

}  // namespace

Matrix posed(const Matrix& map, const Matrix& points, const std::vector<NeighborEdge>& edges,
             const Pose& pose) {
  // A direction that is nearly the normal, or that the surface winds round, says nothing.
  constexpr double least_slope = 0.01;
  constexpr Index enough_links = 100000;
  std::vector<Link> links;
  for (const Id edge : spread_subset(size_of(edges), enough_links)) {
    links.push_back(edges[edge].ends);
  }
  Matrix turned = pose.long_side ? centred(map) : on_principal_axes(map, Mirroring::forbidden);
  Matrix slopes = mean_slopes(turned, points, links);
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
  std::vector<Link> links;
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
      links.push_back({node, first});
    }
  }
  Eigen::Vector2d signs(1, facing.is_inward(false) ? -1 : 1);
  signs *= is_upside_down(signs.asDiagonal() * mean_slopes(map, places, links)) ? -1 : 1;
  coordinates.leftCols(2) = coordinates.leftCols(2) * signs.asDiagonal();
}

}  // namespace manifold
