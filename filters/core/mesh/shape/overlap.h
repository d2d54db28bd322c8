#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

// For the map of a connected surface, in which every triangle is anticlockwise.
namespace manifold {

/// The pairs of a triangle on the border and any other that cover the same ground. There is one if
/// the map overlaps at all. The two sides of a closed slit only touch.
std::vector<Link> border_overlaps(const Surface& surface, const Matrix& map);

/// The area that is covered twice.
double overlap_area(const Surface& surface, const Matrix& map);

double map_area(const std::vector<Triangle>& triangles, const Matrix& map);

}  // namespace manifold
