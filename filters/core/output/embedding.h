#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/dimension_figures.h"
#include "core/analysis/quality_figures.h"
#include "core/base/matrix.h"
#include "core/mesh/cells.h"

// Lengths are in the input's units. A point is a row of the input, or a seam copy after the rows.
// A row with a missing feature has NaN in every figure.
namespace manifold {

struct Projection;

/// The geometry at one iteration, one row per point.
struct Frame {
  Matrix positions;  ///< Three columns.
  Matrix field;      ///< Three columns: the deforming field V.
  Vector strain;     ///< The RMS relative change of the lengths to the neighbours.
};

constexpr int recorded_axes = 6;

/// One row of the history.
struct Iteration {
  std::array<double, recorded_axes> variance_ratios{};
  double repulsion_weight = 0;  ///< a1
  double elastic_weight = 0;    ///< a2
  double field_sum = 0;         ///< The sum of |V|.
  double mean_strain = 0;
};

/// An edge of the neighbour graph, between two points.
struct NeighborEdge {
  Link ends;
  /// The neighbour degree, in (0, 1]; 0 for an edge that was dropped as a short circuit.
  float degree;
};

struct Embedding {
  /// One row per input row, and at least one column: PC1, PC2 and so on.
  Matrix coordinates;
  /// The component of each row, the largest first; `no_id` for a row with a missing feature.
  std::vector<Id> components;
  /// The strain of each row in the result.
  Vector strain;

  Dimension dimension;
  Quality quality;
  /// The share of the variance on each column of `coordinates`.
  Vector variance_ratios;
  /// 0 where cells define the neighbours.
  int neighbor_count = 0;
  bool converged = true;
  std::vector<std::string> warnings;

  /// Row 0 is the input; the last is the result.
  std::vector<Iteration> history;
  /// Rebuilds the frame of a row of `history` without solving.
  std::function<Frame(Index iteration)> frame;
  /// Lists the neighbour graph.
  std::function<std::vector<NeighborEdge>()> edges;
  /// The last frame is the first three columns of `coordinates` plus this. It is zero unless the
  /// input lies far from the origin.
  Eigen::RowVector3d origin = Eigen::RowVector3d::Zero();

  /// Whether a surface was laid in the plane.
  bool is_flat_surface = false;
  Seam seam;

  /// Null, or the learned map whose image `coordinates` is.
  std::shared_ptr<const Projection> projection;
};

}  // namespace manifold
