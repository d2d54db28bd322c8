#pragma once

#include <vector>

#include "core/mesh/repair/facets.h"

namespace manifold {

/// Whether some part is not a manifold, or cannot lie flat as it is.
bool needs_seam(const Matrix& points, const Surface& surface);

/// Cuts along the path that `guide` marks, if any, and wherever else a seam is needed. `guide` is
/// empty or has a value per vertex. The surface keeps its triangles and their order, and gains
/// vertices. Returns the vertex that each one, old or new, repeats.
std::vector<Id> cut_open(const Matrix& points, const std::vector<Facets::Origin>& origins,
                         const Vector& guide, Surface& surface);

}  // namespace manifold
