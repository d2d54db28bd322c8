#pragma once

#include <vector>

#include "core/data/cells.h"
#include "core/mesh/shape/surface.h"

namespace manifold {

/// Cells made fit for deforming: welded where they should be, wound one way, and cut if asked.
/// A vertex is a node of the result; several points may share one.
struct Mesh {
  /// The vertex of each row, then of each seam copy; `no_id` for a row that no usable cell has.
  std::vector<Id> vertex_of_point;
  /// A row that has the position of each vertex.
  std::vector<Id> row_of_vertex;
  /// Every pair of neighbouring vertices once, with the diagonals that keep cells from shearing.
  std::vector<Link> links;
  /// The surface over the vertices. Empty if there is a volume cell.
  std::vector<Triangle> triangles;
  /// Whether there is a volume cell.
  bool is_solid = false;
  /// Whether some piece cannot lie flat uncut: a tube, a closed surface, a handle.
  bool needs_seam = false;
  Seam seam;
};

struct SeamOptions {
  /// Whether to cut the pieces that need it.
  bool cut = false;
  /// Empty, or one value per row: the seam prefers high values, and follows a marked path.
  Vector guide;
};

/// `points` has one row of three coordinates per row of the input; cells with a corner that is not
/// finite are left out. `block_starts` is the first row of each block, then the number of rows.
Mesh prepare_mesh(const Matrix& points, const Cells& cells, const std::vector<Index>& block_starts,
                  const SeamOptions& seam);

}  // namespace manifold
