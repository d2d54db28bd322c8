#pragma once

#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/data/cells.h"

namespace manifold {

/// Joins coincident rows of different blocks, those on the borders of different pieces or of a
/// textured surface, and those of cells that share no row with another cell. Other coincident rows
/// are the two sides of a slit, and stay apart.
DisjointSets weld_rows(const Matrix& points, const Cells& cells,
                       const std::vector<Index>& block_starts);

}  // namespace manifold
