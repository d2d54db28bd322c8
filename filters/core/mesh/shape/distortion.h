#pragma once

#include "core/base/lists.h"

namespace manifold {

/// How a map changed each polygon.
struct Distortion {
  /// Area after over area before: 1 is true scale.
  Vector area;
  /// The largest change of a corner's angle, in degrees.
  Vector angle;
};

/// `before` and `after` hold three coordinates for each id in `polygons`.
Distortion polygon_distortion(const Lists<Id>& polygons, const Matrix& before, const Matrix& after);

}  // namespace manifold
