#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// A factorisation P' L D L' P. The columns of L are compressed, and lack their diagonal of ones.
struct SparseFactor {
  const int* starts;
  const int* rows;
  const double* entries;
  const double* diagonal;
  /// Where P puts each row.
  const int* places;
};

/// Replaces right-hand sides by solutions. One sweep serves as many columns as a vector holds,
/// where Eigen makes one for each.
void sweep(const SparseFactor& factor, Matrix& columns);

}  // namespace manifold
