#pragma once

#include <vector>

#include "core/geometry/neighbor_graph.h"
#include "core/methods/springs/springs.h"

namespace manifold {

/// A neighbour graph and what it flattens into.
struct Flattening {
  NeighborGraph graph;
  std::vector<Fit> fits;
};

/// How many neighbours of each sample flatten_by_neighbors() needs.
Index neighbors_to_find(Index samples, const DeformationOptions& options);

/// Flattens with the neighbour count that is given or, if none is, with the one that does best.
/// No count serves all data: a loop of images needs 2 or 3, a noisy sheet 20.
Flattening flatten_by_neighbors(const Samples& samples, const SampleSearch& search,
                                const Neighbors& neighbors, const DeformationOptions& options,
                                const Progress& progress);

}  // namespace manifold
