#pragma once

#include <optional>
#include <vector>

#include "core/mesh/shape/surface.h"

// The map of a surface is posed by the surface itself, and not by how it was sampled, so that all
// surveys of one thing look alike.
namespace manifold {

struct Pose {
  /// The direction on the map that becomes the first axis; without one, the first principal axis.
  std::optional<Eigen::Vector2d> long_side;
  /// Empty, or the direction among the points that the first axis follows instead.
  RowVector direction;
  /// Whether it also points that way. Else it points to the right, or the second axis up.
  bool is_directed = false;
};

/// Centres and turns the map of a connected surface. It keeps its upper side.
Matrix posed(const Matrix& map, const Matrix& points, const std::vector<Triangle>& triangles,
             const Pose& pose);

/// Gives the first two principal axes of a sheet of `points` in space the signs that posed() would,
/// with the outside up.
void pose_sheet(const Matrix& points, Matrix& coordinates);

}  // namespace manifold
