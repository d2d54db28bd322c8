#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// A k-d tree prunes well up to about this width.
constexpr Index tree_width = 8;

/// An exact search with a k-d tree, for narrow points.
std::unique_ptr<NeighborSearch> tree_search(const Matrix& points);

}  // namespace manifold
