#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// A dozen neighbours cannot resolve more axes than this.
constexpr int highest_low_dimension = 8;

/// The dimension of the data, with the figures behind it.
struct Dimension {
  /// The dimension of the flat space that holds the data: 2 for a loop, 3 for a sphere.
  int estimate = 0;
  /// False if the data fills more axes than a flattening can remove; `estimate` is then a floor.
  bool is_low = true;
  /// The dimension of a small neighbourhood: 1 for a loop, 2 for a sphere.
  int local = 0;
  /// How far off `local` may be.
  double local_uncertainty = 0;
  /// For each principal axis of the stretched shape, its share of the squared edge lengths.
  Vector edge_shares;
  /// For each of those axes, its standard deviation in edge lengths.
  Vector extents;
  /// The mean share of a neighbourhood's variance on each of its own principal axes.
  Vector local_spectrum;
};

}  // namespace manifold
