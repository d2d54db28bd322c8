#pragma once

#include <vector>

#include "core/analysis/dimension_figures.h"
#include "core/deformation/field.h"

namespace manifold {

/// In single precision, with far outliers drawn in so that they stay finite even when turned.
inline FloatMatrix to_floats(const Matrix& values) {
  constexpr double largest = 1e36;
  return values.cwiseMin(largest).cwiseMax(-largest).cast<float>();
}

/// The nodes at one iteration, in the solver's own axes.
struct Stage {
  FloatMatrix positions;
  FloatMatrix field;
  Eigen::VectorXf strain;
  Weights weights;
};

/// What a solver did with one connected graph.
struct Run {
  /// The start, then each iteration.
  std::vector<Stage> stages;
  /// The nodes in the end, on as many axes as were asked for or estimated.
  Matrix coordinates;
  Dimension dimension;
  bool converged = true;
  /// Whether the nodes end where they began, having no flatter form.
  bool is_rigid = false;

  void record(const Matrix& positions, const Forces& forces, const Weights& weights) {
    stages.push_back({to_floats(positions), to_floats(forces.field(weights)),
                      to_floats(forces.strain), weights});
  }
};

}  // namespace manifold
