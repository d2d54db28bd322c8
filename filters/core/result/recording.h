#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// In single precision, with far outliers drawn in so that they stay finite even when turned.
inline FloatMatrix to_floats(const Matrix& values) {
  constexpr double largest = 1e36;
  return values.cwiseMin(largest).cwiseMax(-largest).cast<float>();
}

/// a1 and a2 of Eq. 5 in docs/method.md.
struct Weights {
  double repulsion = 0;
  double elastic = 1;
};

/// A method's nodes at one iteration, in its own axes.
struct Stage {
  FloatMatrix positions;
  /// The direction in which the method moves each node.
  FloatMatrix field;
  Eigen::VectorXf strain;
  Weights weights;
};

/// The start, then each iteration.
using Recording = std::vector<Stage>;

}  // namespace manifold
