#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// The vertices of a surface in space, without its relief that is narrower than `width`. A plane, a
/// cylinder and a sphere stay as they are up to their borders, and dents do not draw them.
Matrix without_relief(const Matrix& vertices, const std::vector<Triangle>& triangles, double width);

}  // namespace manifold
