#pragma once

#include <optional>

#include "core/linalg/lbfgs.h"
#include "core/methods/springs/stiffness.h"

namespace manifold {

/// No iteration moves the nodes by more than this share of their RMS radius. It keeps the frames
/// smooth, and keeps a sheet from leaping into a fold.
constexpr double largest_move = 0.1;

/// Follows the deforming field downhill, one L-BFGS step at a time.
class Descent {
 public:
  /// `field` has symmetric springs on a connected graph.
  Descent(Field field, Matrix start);
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;

  /// From now on, the repulsion stretches the springs by about this much.
  void aim_at_strain(double mean_strain);
  void move_to(Matrix positions);

  /// Returns the RMS move over the RMS radius.
  double step();
  /// The same with a Gauss-Newton move, for springs alone.
  double newton_step();

  [[nodiscard]] const Matrix& positions() const { return positions_; }
  [[nodiscard]] const Lists<Spring>& springs() const { return field_.springs(); }
  [[nodiscard]] const Stiffness& stiffness() const { return stiffness_; }
  [[nodiscard]] const Forces& forces() const { return forces_; }
  [[nodiscard]] Stage stage() const { return forces_.stage(positions_, velocity_, weights_); }

 private:
  double advance();
  [[nodiscard]] Forces forces_at(const Matrix& positions, Forces reused) const;

  Field field_;
  Stiffness stiffness_;
  Lbfgs memory_;
  // Its pattern serves all Gauss-Newton steps on the same axes.
  std::optional<SparseSolver> newton_solver_;
  Matrix positions_;
  Forces forces_;
  Weights weights_;
  double mean_strain_ = 0;
  // V at the present positions.
  Matrix velocity_;

  // The step that is being tried. Its memory serves all steps.
  Matrix move_;
  Matrix moved_;
  Forces after_;
};

}  // namespace manifold
