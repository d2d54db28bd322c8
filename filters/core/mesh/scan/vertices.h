#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace manifold {

/// Evenly spread points on the surface that some nodes lie near, each with its tangent plane.
struct ScanVertices {
  Matrix points;
  /// Two unit tangents for each vertex, in consecutive rows.
  Matrix tangents;
  /// The distance within which a vertex has no other, about.
  Vector radii;
  /// The vertices whose nodes the graph joins to each one's.
  Lists<Id> neighbors;
  std::vector<Id> vertex_of_node;

  /// The vertices within two steps of one.
  [[nodiscard]] std::vector<Id> around(Id vertex) const;
};

/// The nodes lie at `places`, weigh `masses`, and have a dozen others within their `reaches`.
/// Distances are taken along `graph`, so that near layers stay apart.
ScanVertices spread_vertices(const Graph& graph, const Matrix& places, const Vector& masses,
                             const Vector& reaches, double least_spacing);

}  // namespace manifold
