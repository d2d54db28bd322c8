#pragma once

#include "core/mesh/scan/ground.h"
#include "core/mesh/shape/triangle_search.h"

namespace manifold {

/// Carries points in space to their place on a flat surface's map and their height, or back.
class GroundMap {
 public:
  /// `flat` must outlive this.
  GroundMap(const FlatGround& flat, bool is_inverse);

  struct Carried {
    /// Three columns; NaN for a point that is not finite.
    Matrix values;
    /// To the nearest point of the surface or, on the way back, of the map.
    Vector distances;
  };

  /// `points` has three columns.
  [[nodiscard]] Carried carry(const Matrix& points) const;

 private:
  const FlatGround& flat_;
  /// The map as a ground, on the way back; else empty.
  Ground plane_;
  const Ground& from_;
  TriangleSearch search_;
};

}  // namespace manifold
