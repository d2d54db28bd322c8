#pragma once

#include "core/geometry/gaps.h"

namespace manifold {

struct NeighborGraph {
  Graph graph;
  /// Between near samples, but left out as short circuits.
  std::vector<Edge> dropped;
  int neighbor_count = 0;
};

/// Joins each sample to its neighbours, bridges the gaps that sampling explains, and drops short
/// circuits. Distant groups and far outliers stay separate components. On a manifold, more
/// edges are tested as short circuits.
NeighborGraph neighbor_graph(const Neighborhoods& near, bool is_manifold);

}  // namespace manifold
