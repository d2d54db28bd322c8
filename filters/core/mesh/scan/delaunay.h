#pragma once

#include "core/mesh/scan/vertices.h"
#include "core/mesh/shape/surface.h"

namespace manifold {

/// Triangles between the vertices, wound one way, with at most two on an edge. Each vertex offers
/// the Delaunay triangles of its tangent plane, and those that most corners agree on are taken
/// first (Boltcheva and Levy, 2017). Scraps of a few triangles are left out.
std::vector<Triangle> triangulate_scan(const ScanVertices& vertices);

}  // namespace manifold
