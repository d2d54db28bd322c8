#pragma once

#include <vector>

#include "core/base/matrix.h"

// Geometry in the plane of a map.
namespace manifold {

using Point2 = Eigen::Vector2d;
using Polygon = std::vector<Point2>;

/// A vertex's place in a map, which is a Matrix of two columns.
inline Eigen::Map<Point2> place(Matrix& map, Id vertex) {
  return Eigen::Map<Point2>(map.data() + 2 * Index{vertex});
}
inline Point2 place(const Matrix& map, Id vertex) {
  return Eigen::Map<const Point2>(map.data() + 2 * Index{vertex});
}

inline double cross(const Point2& first, const Point2& second) {
  return first.x() * second.y() - first.y() * second.x();
}

inline Point2 turned_left(const Point2& vector) { return {-vector.y(), vector.x()}; }

/// The part of a convex polygon to the left of the line from `from` to `to`.
Polygon left_part(const Polygon& polygon, const Point2& from, const Point2& to);

/// The unit direction of the long side of the smallest rectangle that holds a map.
Point2 long_side_of(const Matrix& map);

}  // namespace manifold
