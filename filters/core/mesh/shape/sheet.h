#pragma once

#include <vector>

#include "core/mesh/shape/triangle_shape.h"

namespace manifold {

struct Face {
  Triangle corners;
  /// How much the face's strain counts.
  float mass;
  Sides sides;

  /// The same face, starting at `vertex`.
  [[nodiscard]] Face from(Id vertex) const {
    const int first = corners[0] == vertex ? 0 : corners[1] == vertex ? 1 : 2;
    const int second = (first + 1) % 3;
    const int third = (first + 2) % 3;
    return {{corners[first], corners[second], corners[third]},
            mass,
            {sides[first], sides[second], sides[third]}};
  }
};

/// A connected manifold that is wound one way, known by the lengths of its edges alone.
struct Sheet {
  std::vector<Face> faces;
  Index vertex_count = 0;
  /// For a map, a vertex on the loop that goes round the holes.
  Id outline_vertex = 0;

  [[nodiscard]] Lists<Id> faces_by_vertex() const;
  [[nodiscard]] Surface surface() const;
};

Sheet measure_sheet(const Matrix& points, const std::vector<Triangle>& triangles);

}  // namespace manifold
