#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// Moves a surface into the middle of the many `points` that each vertex stands for, and divides
/// its triangles while those can tell a finer shape from their scatter. `starts` has each point's
/// vertex, or `no_id` for one that does not count.
void refit(const Matrix& points, const std::vector<Id>& starts, Matrix& vertices,
           std::vector<Triangle>& triangles);

}  // namespace manifold
