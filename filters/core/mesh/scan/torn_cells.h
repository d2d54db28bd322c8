#pragma once

#include "core/data/cells.h"
#include "core/mesh/scan/footing.h"

namespace manifold {

/// Where a seam in the ground runs through a cell, puts the cell on the side of its first corner,
/// and gives it copies of its other corners there. `footing`, that of the `points`, gains them too.
Seam mend_torn_cells(const Cells& cells, const Matrix& points, const Ground& cut, const Matrix& map,
                     Footing& footing);

}  // namespace manifold
