#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// What `search` over the `points` finds for queries that come in a spatial order. A tree visits
/// every point for a query that is about as far from all, such as one at the centre of a sphere.
/// In space, such queries are answered together instead, and as exactly.
Neighbors nearest_even_if_remote(const NeighborSearch& search, const Matrix& points,
                                 const Matrix& queries, Index count);

}  // namespace manifold
