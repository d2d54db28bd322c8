#include "core/mesh/shape/plane.h"

#include <Eigen/Geometry>
#include <algorithm>
#include <limits>

namespace manifold {
namespace {

// Andrew's monotone chain.
Polygon convex_hull(const Matrix& map) {
  Polygon points(map.rows());
  for (Id vertex = 0; vertex < map.rows(); ++vertex) {
    points[vertex] = place(map, vertex);
  }
  std::sort(points.begin(), points.end(), [](const Point2& first, const Point2& second) {
    return std::pair(first.x(), first.y()) < std::pair(second.x(), second.y());
  });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t kept = hull.size() + 1;
    for (const Point2& point : points) {
      while (hull.size() > kept && cross(hull.back() - hull.end()[-2], point - hull.back()) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

}  // namespace

Polygon left_part(const Polygon& polygon, const Point2& from, const Point2& to) {
  Polygon part;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const Point2& here = polygon[index];
    const Point2& next = polygon[(index + 1) % polygon.size()];
    const double height = cross(to - from, here - from);
    const double next_height = cross(to - from, next - from);
    if (height > 0) {
      part.push_back(here);
    }
    if ((height > 0) != (next_height > 0)) {
      part.emplace_back(here + height / (height - next_height) * (next - here));
    }
  }
  return part;
}

// One side of that rectangle lies on the hull (Freeman and Shapira, 1975).
Point2 long_side_of(const Matrix& map) {
  const Polygon hull = convex_hull(map);
  Point2 best = Point2::UnitX();
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t index = 0; index < hull.size(); ++index) {
    const Point2 along = (hull[(index + 1) % hull.size()] - hull[index]).normalized();
    Eigen::AlignedBox2d box;
    for (const Point2& corner : hull) {
      box.extend(Point2(along.dot(corner), cross(along, corner)));
    }
    if (!along.isZero() && box.volume() < least) {
      least = box.volume();
      best = box.sizes().x() >= box.sizes().y() ? along : turned_left(along);
    }
  }
  return best;
}

}  // namespace manifold
