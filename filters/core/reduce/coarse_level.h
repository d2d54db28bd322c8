#pragma once

#include "core/graph/patches.h"
#include "core/reduce/reduction.h"

namespace manifold {

/// A small graph that the solver moves in place of a large one.
struct CoarseLevel {
  Graph graph;
  Matrix centres;
  Reduction reduction;
};

/// Lets the points at `positions` follow their `nearest` nodes, which lie at `centres`, by the
/// affine map that fits the node's neighbours in `graph`.
Reduction follow_nodes(const Matrix& positions, std::vector<Id> nearest, const Matrix& centres,
                       const Graph& graph);

/// Whether the Accelerated solver moves patches of so many samples in place of each one.
bool is_coarsened(Index samples);

/// A level of about `patches` nodes over a connected graph whose nodes are at `positions`.
CoarseLevel coarse_level(const Graph& fine, const Matrix& positions, Index patches);

/// A level that is fine enough for the shape's bends.
CoarseLevel resolving_level(const Graph& fine, const Matrix& positions);

}  // namespace manifold
