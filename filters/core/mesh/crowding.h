#pragma once

#include <Eigen/SparseCore>
#include <vector>

#include "core/mesh/topology.h"

namespace manifold {

/// Foretells where a map would crowd or spread a patch most. The logarithm u of the scale of a
/// conformal map solves Laplace(u) = curvature, with u = 0 on borders and seams (Springborn,
/// Schroeder and Pinkall, 2008). It is solved on a bounded number of clusters of vertices.
class Crowding {
 public:
  Crowding(const Patch& patch, const Topology& topology);

  /// Tells that the vertices are on a border or seam.
  void release(const std::vector<Id>& vertices);

  struct Peak {
    Id vertex;
    double log_scale;
  };
  /// The largest magnitude of u. Some vertex must have been released.
  [[nodiscard]] Peak peak() const;

 private:
  std::vector<Id> cluster_of_vertex_;
  /// The most curved vertex of each cluster.
  std::vector<Id> tips_;
  Vector curvature_;
  Eigen::SparseMatrix<double> laplacian_;
};

}  // namespace manifold
