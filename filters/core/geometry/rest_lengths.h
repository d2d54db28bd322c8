#pragma once

#include "core/graph/graph.h"

namespace manifold {

/// Makes each edge as long as a path along the manifold, which meets the tangent spaces of its
/// ends: an arc, or two lines at a crease. A chord is shorter than that across a bend, and longer
/// under noise. Returns how far to trust each new length, in (0, 1].
Vector measure_along(Graph& graph, const Matrix& places, Index dimension);

}  // namespace manifold
