#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// The triangles that stand for the polygons of a mesh.
struct Facets {
  struct Origin {
    /// `no_id` for a triangle that was added to bridge a pinch.
    Id polygon;
    /// Which sides are not edges of the polygon.
    std::array<bool, 3> is_diagonal;
  };

  std::vector<Triangle> triangles;
  std::vector<Origin> origins;
};

/// Triangulates the polygons whose corners are all finite. The result's ids are rows.
Facets triangulate_polygons(const Matrix& points, const Lists<Id>& polygons);

/// Renames the rows, and drops the triangles that then repeat a corner or an earlier triangle.
void rename_corners(const std::vector<Id>& names, Facets& facets);

/// Where parts of a surface touch at a single vertex, adds a triangle across the narrowest gap, so
/// that the surface is a manifold there and need not be cut.
void bridge_pinches(const Matrix& points, Facets& facets);

}  // namespace manifold
