#pragma once

#include <vector>

#include "core/mesh/triangle_shape.h"

namespace manifold {

struct Face {
  Triangle corners;
  /// How many of the input's triangles the face stands for.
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

/// A disc with any number of holes, wound one way, and known by the lengths of its edges alone.
struct Sheet {
  std::vector<Face> faces;
  Index vertex_count = 0;
  /// A vertex on the loop that goes round the holes.
  Id outline_vertex = no_id;

  [[nodiscard]] Lists<Id> faces_by_vertex() const {
    return collect_lists<Id>(vertex_count, [&](const auto& add) {
      for (Id face = 0; face < size_of(faces); ++face) {
        for (const Id vertex : faces[face].corners) {
          add(vertex, face);
        }
      }
    });
  }
};

/// A vertex's place in a map, which is a Matrix of two columns.
inline Eigen::Map<Eigen::Vector2d> place(Matrix& map, Id vertex) {
  return Eigen::Map<Eigen::Vector2d>(map.data() + 2 * Index{vertex});
}
inline Eigen::Vector2d place(const Matrix& map, Id vertex) {
  return Eigen::Map<const Eigen::Vector2d>(map.data() + 2 * Index{vertex});
}

inline Eigen::Vector2d turned_left(const Eigen::Vector2d& vector) {
  return {-vector.y(), vector.x()};
}

}  // namespace manifold
