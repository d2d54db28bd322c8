#pragma once

#include <vector>

#include "core/analysis/dimension_figures.h"
#include "core/deformation/field.h"

namespace manifold {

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
    stages.push_back({positions.cast<float>(), forces.field(weights).cast<float>(),
                      forces.strain.cast<float>(), weights});
  }
};

}  // namespace manifold
