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

/// Whether the Accelerated solver moves patches of so many samples in place of each one.
bool is_coarsened(Index samples);

/// A level of about `patches` nodes over a connected graph whose nodes are at `positions`.
CoarseLevel coarse_level(const Graph& fine, const Matrix& positions, Index patches);

/// A level that is fine enough for the shape's bends and for its width.
CoarseLevel resolving_level(const Graph& fine, const Matrix& positions);

}  // namespace manifold
