#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/mesh/shape/surface.h"
#include "core/result/fit.h"

namespace manifold {

struct FlatSurface {
  /// Two columns.
  Matrix map;
  bool is_settled;
};

/// Lays one connected, cut piece of a Mesh in the plane at true scale, with every triangle
/// anticlockwise. The finest level that is relaxed as a whole gets up to `most_rounds` to settle.
/// Throws SolverError rather than return a flipped triangle.
FlatSurface flatten_surface(const Matrix& points, const std::vector<Triangle>& triangles,
                            int most_rounds, const Progress& progress);

/// The sides of the triangles, each with the weight of its squared strain in the map's energy, over
/// the largest such weight.
std::vector<NeighborEdge> membrane_edges(const Matrix& points,
                                         const std::vector<Triangle>& triangles);

}  // namespace manifold
