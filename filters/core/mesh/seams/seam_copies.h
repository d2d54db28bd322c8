#pragma once

#include <vector>

#include "core/mesh/repair/facets.h"

namespace manifold {

/// Gives each polygon the vertices on its own side of the cuts. `cut` has the triangles of `uncut`
/// after cutting, and `sources` the vertex that each of theirs repeats. A row goes to the first
/// side that uses it, and is copied for the others; `vertex_of_point` is changed to match.
Seam copy_seam_rows(const Lists<Id>& polygons, const Facets& uncut,
                    const std::vector<Triangle>& cut, const std::vector<Id>& sources,
                    std::vector<Id>& vertex_of_point);

}  // namespace manifold
