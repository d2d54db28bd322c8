#pragma once

#include <vector>

#include "core/mesh/scan/ground.h"
#include "core/reduce/reduction.h"

namespace manifold {

/// Where some points stand on a surface.
struct Footing {
  /// `no_id` for a point that is not finite; its other values are NaN.
  std::vector<Id> triangles;
  /// The weights of each triangle's corners. Beyond the border, some are negative.
  Matrix weights;
  /// Zero unless in space.
  Vector heights;
  /// To the nearest point of the triangle.
  Vector distances;

  /// Adds some of another's points.
  void append(const Footing& other, const std::vector<Id>& points);
  /// Lets the points follow the vertices of the same triangles, which may have been cut apart.
  [[nodiscard]] Reduction reduction(const std::vector<Triangle>& cut) const;
};

/// The search for each of the `points` begins at its vertex in `starts`, so that it keeps to that
/// layer; without one that a triangle has, at the nearest.
Footing find_footing(const Ground& ground, const Matrix& points, std::vector<Id> starts);

}  // namespace manifold
