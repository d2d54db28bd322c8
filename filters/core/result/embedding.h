#pragma once

#include <optional>
#include <vector>

#include "core/result/fit.h"
#include "core/result/quality.h"
#include "core/result/reconstruction.h"
#include "core/result/verdict.h"
#include "core/result/warning.h"

namespace manifold {

constexpr int recorded_axes = 6;

/// One row of the history.
struct Iteration {
  std::array<double, recorded_axes> variance_ratios{};
  double repulsion_weight = 0;  ///< a1
  double elastic_weight = 0;    ///< a2
  double field_sum = 0;         ///< The sum of |V|.
  double mean_strain = 0;
};

/// The share of held-out samples whose class is recognised on the map, and what guessing would
/// reach.
struct Recognition {
  double rate = 0;
  double chance = 0;
};

/// The places of the input's rows, in its units, and the figures of the map. A row with a missing
/// feature has NaN in every column.
struct Embedding {
  /// One row per input row, and at least one column: PC1, PC2 and so on.
  Matrix coordinates;
  /// The component of each row, the largest first; `no_id` for a row with a missing feature.
  std::vector<Id> components;
  /// 1 for a row that was placed but not fitted, as it lies off the manifold.
  std::vector<std::uint8_t> outliers;
  /// The strain of each row in the result.
  Vector strain;
  /// Each row's signed distance from a surface that was laid flat; else empty.
  Vector heights;
  /// The dimension around each row.
  Vector local_dimensions;
  /// Empty, or the cluster of each row, the largest first; `no_id` for a row without a place.
  std::vector<Id> clusters;
  /// The neighbour graph, between points.
  std::vector<NeighborEdge> edges;

  Dimension dimension;
  Quality quality;
  Verdict verdict;
  Reconstruction reconstruction;
  /// Only for a map that was learned with labels.
  std::optional<Recognition> recognition;
  /// The share of the variance on each column of `coordinates`.
  Vector variance_ratios;
  /// 0 where cells define the neighbours.
  int neighbor_count = 0;
  /// The rows whose gaps were estimated.
  Index filled_rows = 0;
  bool converged = true;
  std::vector<Warning> warnings;

  /// The input, then each iteration that was run. The last row describes the result.
  std::vector<Iteration> history;
  /// The last frame is the first three columns of `coordinates` plus this. It is zero unless the
  /// input lies far from the origin.
  Eigen::RowVector3d origin = Eigen::RowVector3d::Zero();

  /// The dimension and how far to trust the map, and the number of rows whose gaps were estimated.
  [[nodiscard]] std::string summary() const;
};

}  // namespace manifold
