#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// Straight ways through a solid, from one face to the one opposite.
struct Chords {
  Matrix middles;
  /// The triangle of the skin at which each begins.
  std::vector<Id> triangles;
  Vector lengths;
  /// From each middle to the skin.
  Vector clearances;
  /// Twice the median of those.
  double thickness = 0;
  /// That of the solid.
  double volume = 0;

  [[nodiscard]] Chords subset(const std::vector<Id>& kept) const;
};

/// The triangles of the faces that are not shared, over the vertices of their corners.
std::vector<Triangle> skin_of(const Matrix& vertices, const Lists<Id>& faces,
                              const std::vector<Id>& vertex_of_row);

/// Chords spread evenly over a closed skin, whose middles lie on the middle surface. None unless
/// the solid is thin, and about as thick under a share `least_even` of its skin.
Chords find_chords(const Matrix& vertices, std::vector<Triangle> skin, double least_even);

}  // namespace manifold
