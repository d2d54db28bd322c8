#pragma once

#include <algorithm>
#include <vector>

#include "core/base/parallel.h"

namespace manifold {

/// In single precision, with far outliers drawn in so that they stay finite even when turned.
inline FloatMatrix to_floats(const Matrix& values) {
  static constexpr double largest = 1e36;
  FloatMatrix floats(values.rows(), values.cols());
  parallel_blocks(values.size(), values_per_task, [&](Index begin, Index end) {
    std::transform(
        values.data() + begin, values.data() + end, floats.data() + begin,
        [](double value) { return static_cast<float>(std::clamp(value, -largest, largest)); });
  });
  return floats;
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
