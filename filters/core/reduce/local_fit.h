#pragma once

#include "core/search/neighbors.h"

namespace manifold {

/// The samples that place a query: its nearest, the base, and enough others to surround it.
constexpr int anchor_count = 10;

/// A query as the base plus a weighted sum of the offsets from the base to the other anchors.
struct LocalFit {
  using Weights = Eigen::Matrix<double, anchor_count - 1, 1>;

  /// An anchor that is left out repeats the base.
  Eigen::Matrix<Id, 1, anchor_count> anchors;
  Weights weights = Weights::Zero();
  /// From the query to that sum.
  double distance = 0;
  /// The RMS length of the offsets.
  double radius = 0;
};

/// Which neighbours of a query are its anchors: those of rank first, first + stride and so on.
struct Ranks {
  Index first = 0;
  Index stride = 1;
};

/// Whether `coordinates` set two samples far further apart than their `squared` distance.
bool is_other_layer(const Matrix& coordinates, Id first, Id second, double squared);

/// Fits the query whose neighbours are in row `query` of `near`, by least squares that favour the
/// nearer anchors. Anchors that `coordinates` set far from the base are left out. `point` is the
/// query if the samples have points.
LocalFit fit_locally(const Samples& samples, const Matrix& coordinates, const double* point,
                     const Neighbors& near, Index query, Ranks ranks);

}  // namespace manifold
