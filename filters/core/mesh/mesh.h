#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/mesh/cells.h"

namespace manifold {

using Triangle = std::array<Id, 3>;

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

/// Lays one connected, cut piece of a Mesh in the plane at true scale, with every triangle
/// anticlockwise. Returns two columns. Throws SolverError rather than return a flipped triangle.
Matrix flatten_surface(const Matrix& points, const std::vector<Triangle>& triangles,
                       const Progress& progress);

/// If a connected solid is a bent pipe or bar, its vertices with the centre line straight along
/// the first axis, at true length, and every cross-section kept. Else an empty matrix.
/// Springs cannot do this: a solid is rigid, so they always bend it back.
Matrix straighten_pipe(const Matrix& points, const std::vector<Link>& links);

/// How a map changed each polygon.
struct Distortion {
  /// Area after over area before: 1 is true scale.
  Vector area;
  /// The largest change of a corner's angle, in degrees.
  Vector angle;
};

/// `before` and `after` hold three coordinates for each id in `polygons`.
Distortion polygon_distortion(const Lists<Id>& polygons, const Matrix& before, const Matrix& after);

}  // namespace manifold
