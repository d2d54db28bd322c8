#pragma once

#include "core/base/progress.h"
#include "core/data/options.h"
#include "core/methods/springs/field.h"

namespace manifold {

/// The paper deforms in all axes. This many principal ones are all of them for its image sets.
constexpr Index stepwise_axes = 128;

/// The springs of Eq. 1 and 2. N_i is the `neighbor_count` nearest of i's neighbours in the graph,
/// or all of them if that is 0. An edge that neither end would keep bridges a gap, and acts on
/// both.
Lists<Spring> paper_springs(const Graph& graph, int neighbor_count);

/// The paper's iteration, one step at a time: every point moves by V_i of Eq. 5, times a step size.
class Stepper {
 public:
  /// The period is adjusted a little, so that a1 is at its lowest after `total_steps`.
  Stepper(Lists<Spring> springs, Matrix start, const StepwiseOptions& options, Index total_steps);

  void step();
  /// The paper's rule: the sum of |V| is below the threshold.
  [[nodiscard]] bool has_stopped() const;

  [[nodiscard]] const Matrix& positions() const { return positions_; }
  [[nodiscard]] Stage stage() const { return forces_.stage(positions_, velocity_, weights_); }
  [[nodiscard]] const Forces& forces() const { return forces_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }
  /// The factor from V to a move.
  [[nodiscard]] double step_size() const { return step_size_; }
  [[nodiscard]] double period() const { return period_; }

 private:
  void update_field();

  Field field_;
  StepwiseOptions options_;
  Matrix positions_;
  Forces forces_;
  Weights weights_;
  Matrix velocity_;
  double period_;
  double step_size_ = 0;
  double least_field_sum_ = 0;
  Index steps_ = 0;
};

/// Throws InputError if the run would take over about twenty minutes on two cores, or its record
/// would not fit in memory.
void require_bearable_stepwise(Index samples, Index width, const DeformationOptions& options);

/// Steps until the threshold or the step limit, and takes the PCA of the result.
Fit run_stepwise(const Graph& graph, const Matrix& start, const DeformationOptions& options,
                 const Progress& progress);

}  // namespace manifold
