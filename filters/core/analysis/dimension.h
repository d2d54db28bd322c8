#pragma once

#include "core/graph/graph.h"
#include "core/output/embedding.h"

namespace manifold {

/// Counts the real axes of a graph that has been stretched into `positions`. Variance cannot tell:
/// a long strip has nearly all of it on one axis. A real axis carries its share of the edges, and
/// reaches further than an edge does. Leaves the local figures empty.
Dimension estimate_dimension(const Graph& graph, const Matrix& positions);

/// Fills in the local figures, from the PCA of the neighbourhoods in `graph`.
void estimate_local_dimension(const Samples& samples, const Graph& graph, Dimension& dimension);

}  // namespace manifold
