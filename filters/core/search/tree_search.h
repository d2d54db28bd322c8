#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// An exact search with a k-d tree, for narrow points.
std::unique_ptr<NeighborSearch> tree_search(const Matrix& points);

}  // namespace manifold
