#pragma once

#include <vector>

#include "core/linalg/sparse_solver.h"
#include "core/mesh/shape/simplify.h"
#include "core/mesh/shape/topology.h"

namespace manifold {

/// Foretells where a map would crowd a part most. The logarithm u of the shrinking in a
/// conformal map solves Laplace(u) = curvature, with u = 0 on borders and seams (Springborn,
/// Schroeder and Pinkall, 2008). It is solved on a simplified sheet, each of whose vertices stands
/// for a cluster.
class Crowding {
 public:
  /// Takes the finest of the part's `levels` that has no more than `clusters` vertices.
  Crowding(const std::vector<SheetLevel>& levels, const Topology& topology, Index clusters);

  /// Tells that the vertices are on a border or seam.
  void release(const std::vector<Id>& vertices);

  /// Where u is highest in proportion to `limits`, which has an entry per vertex; `no_id` if it is
  /// within them everywhere. Some vertex must have been released.
  [[nodiscard]] Id worst_vertex(const Vector& limits);

  /// The RMS of u, and the vertex to which a seam lowers that most for its cost; `no_id` if none
  /// does. `costs` has an entry per vertex.
  [[nodiscard]] std::pair<double, Id> best_relief(const Vector& costs);

 private:
  [[nodiscard]] Matrix shrinking();

  Crowding(const SheetLevel* finest, const SheetLevel* chosen, const Topology& topology);

  std::vector<Id> cluster_of_vertex_;
  /// The most curved vertex of each cluster.
  std::vector<Id> tips_;
  /// Its share of the vertices.
  Vector shares_;
  Vector curvature_;
  SparseMatrix laplacian_;
  SparseSolver solver_;
};

}  // namespace manifold
