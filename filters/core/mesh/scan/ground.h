#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// A surface, wound one way, over which points stand at some height.
struct Ground {
  Matrix vertices;
  std::vector<Triangle> triangles;
  /// Unit normals at the vertices. Empty unless in space.
  Matrix normals;
  /// Whether it is the smooth surface through the vertices; else the triangles themselves.
  bool is_smooth = true;

  /// With the normals that the triangles give.
  static Ground of(Matrix vertices, std::vector<Triangle> triangles, bool is_smooth);

  /// The median length of the triangles' sides.
  [[nodiscard]] double usual_side() const;

  // These take the weights of a triangle's corners, of which some are negative beyond its sides.

  /// Heights are measured along this. It turns smoothly, so that points at a height neither crowd
  /// nor part at the edges, but not across a crease.
  [[nodiscard]] Eigen::Vector3d upright(Id triangle, const Eigen::Vector3d& weights) const;
  /// The height of the surface over the triangle.
  [[nodiscard]] double bulge(Id triangle, const Eigen::Vector3d& weights) const;
  [[nodiscard]] Eigen::Vector3d face_normal(Id triangle) const;
};

/// A ground in the input's units that has been cut, and its map.
struct FlatGround {
  Ground ground;
  /// Two columns.
  Matrix map;
  /// Whether the flat geometry has the height as its z.
  bool keeps_height = false;
};

}  // namespace manifold
