#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// Closes each hole of a few sides, which chance or a sharp bend has left among triangles that are
/// wound one way, with a fan round a new vertex.
void fill_small_holes(Matrix& vertices, std::vector<Triangle>& triangles);

}  // namespace manifold
