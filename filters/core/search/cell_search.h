#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// A search for wide points, in single precision. They are split into cells by k-means, and a query
/// is compared with the points of the nearest cells: as many cells as trial queries turn out to
/// need. Few points are all compared.
std::unique_ptr<NeighborSearch> cell_search(const Matrix& points);

}  // namespace manifold
