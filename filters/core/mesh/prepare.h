#pragma once

#include <vector>

#include "core/data/cells.h"
#include "core/mesh/seams/cutting.h"

namespace manifold {

/// Cells made fit for deforming, welded where they should be. A vertex is a node of the result;
/// several points may share one. The facets are over the vertices.
struct Mesh : Facets {
  /// The vertex of each row, then of each seam copy; `no_id` for a row that no usable cell has.
  std::vector<Id> vertex_of_point;
  /// A row that has the position of each vertex.
  std::vector<Id> row_of_vertex;
  /// The vertices of each segment and volume cell.
  Lists<Id> braced;
  /// Whether there is a volume cell.
  bool is_solid = false;
  Seam seam;

  /// Every pair of neighbouring vertices once, with the diagonals that keep cells from shearing.
  [[nodiscard]] std::vector<Link> links(const Matrix& vertices) const;
  /// As few pairs as connect what the links do.
  [[nodiscard]] std::vector<Link> spanning_links() const;
  /// Hands over all that `links` needs. Only the ids of rows and the seam stay.
  [[nodiscard]] Mesh take_cells();
  /// Takes the triangles and vertices of its cut surface. `polygons` are the cells it was made of.
  void adopt(const Cutting& cutting, const Lists<Id>& polygons);
};

/// `points` has one row of three coordinates per row of the input; cells with a corner that is not
/// finite are left out. `block_starts` is the first row of each block, then the number of rows.
Mesh prepare_mesh(const Matrix& points, const Cells& cells, const std::vector<Index>& block_starts);

}  // namespace manifold
