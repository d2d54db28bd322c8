#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// A polygon's normal, as long as its area.
Eigen::Vector3d area_vector(const Matrix& points, Span<const Id> corners);

/// Appends the triangles of a polygon, which may be concave, as positions in `corners`. They are
/// wound as the polygon is.
void triangulate(const Matrix& points, Span<const Id> corners, std::vector<Triangle>& triangles);

}  // namespace manifold
