#pragma once

#include "core/geometry/tangents.h"

namespace manifold {

/// Makes each edge as long as a path along the manifold, which meets the tangent spaces of its
/// ends: an arc, or two lines at a crease. A chord is shorter than that across a bend, and longer
/// under noise. Returns how far to trust each new length, in (0, 1]. `planes` are the local ones.
Vector measure_along(Graph& graph, const Matrix& places, const std::vector<PrincipalAxes>& planes);

}  // namespace manifold
