#pragma once

#include <functional>

#include "core/search/neighbors.h"

namespace manifold {

/// Gets a query, some lists of neighbours, and the row of its own among them.
using NeighborhoodVisit = std::function<void(Id, const Neighbors&, Index)>;

/// Visits each query, in parallel, with the `count` nearest of the `points`, which `search` is
/// over. A tree looks at every point for a query that is about as far from all, such as one at the
/// centre of a sphere. In space, such queries are answered together instead, and as exactly.
void visit_neighborhoods(const NeighborSearch& search, const Matrix& points, const Matrix& queries,
                         Index count, const Progress& progress, const NeighborhoodVisit& visit);

}  // namespace manifold
