#pragma once

#include "core/graph/graph.h"
#include "core/output/embedding.h"

namespace manifold {

/// Corrects `positions`, which were lifted from a coarse level, by the samples' own edges.
Matrix polish(const Graph& graph, Matrix positions, const Dimension& dimension);

}  // namespace manifold
