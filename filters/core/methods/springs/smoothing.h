#pragma once

#include "core/graph/graph.h"

namespace manifold {

/// Draws each node towards its neighbours, and then gives each principal axis its spread back.
Matrix smoothed(const Graph& graph, const Matrix& positions);

}  // namespace manifold
