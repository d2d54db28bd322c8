#pragma once

#include <tbb/cache_aligned_allocator.h>

#include "core/base/lists.h"

namespace manifold {

/// A neighbour j in N_i. The symbols are those of docs/method.md.
struct Spring {
  Id to;
  /// ND_ij, the neighbour degree.
  double degree;
  /// d0_ij.
  double rest;
};

/// What the springs do at one set of positions.
struct Pulls {
  /// The sums of Eq. 4.
  Matrix pull;
  /// The springs' part in the sums of Eq. 3: the degrees take ND u away.
  Matrix repulsion;
  /// The RMS change of each node's springs, over their RMS rest length.
  Vector strain;
  /// Over the springs, the sums of ND d and ND (d - d0)^2.
  double spring_distances = 0;
  double squared_stretch = 0;
  /// Room for the positions, with each row filled up to whole vectors.
  std::vector<double, tbb::cache_aligned_allocator<double>> rows;
};

/// Springs as the vector kernel reads them. The arrays run on for a vector past the last one.
struct PackedSprings {
  explicit PackedSprings(const Lists<Spring>& springs);

  /// Reuses the memory of `pulls`.
  void measure(const Matrix& positions, Pulls& pulls) const;

  std::vector<Index> starts;
  std::vector<Link> ends;
  Vector degrees;
  Vector rests;
  /// The sum of d0^2 at each node.
  Vector squared_rests;
};

}  // namespace manifold
