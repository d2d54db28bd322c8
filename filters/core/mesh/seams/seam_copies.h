#pragma once

#include <vector>

#include "core/mesh/seams/cutting.h"

namespace manifold {

/// Gives each polygon the vertices on its own side of the cuts. A row goes to the first side that
/// uses it, and is copied for the others; `vertex_of_point` is changed to match.
Seam copy_seam_rows(const Lists<Id>& polygons, const Cutting& cutting,
                    std::vector<Id>& vertex_of_point);

}  // namespace manifold
