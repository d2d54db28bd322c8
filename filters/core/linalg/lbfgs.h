#pragma once

#include <array>
#include <functional>

#include "core/base/matrix.h"

namespace manifold {

/// Limited-memory BFGS (Nocedal, 1980) on top of a symmetric positive definite preconditioner.
class Lbfgs {
 public:
  /// Multiplies its argument, in place, by an approximate inverse of the Hessian.
  using Preconditioner = std::function<void(Matrix&)>;

  /// The step to try from a point where minus the gradient is `force`.
  [[nodiscard]] Matrix step(Matrix force, const Preconditioner& precondition) const;

  /// Learns from a step that was taken. `force_drop` is the force before it minus the force after.
  /// Both are swapped for those of a forgotten step, whose memory the caller can use again.
  void remember(Matrix& step, Matrix& force_drop);

  /// To be called when the energy changes.
  void forget() { known_ = 0; }

 private:
  struct PastStep {
    Matrix step;
    Matrix force_drop;
    double curvature = 0;
  };
  // A longer memory saves no evaluations on the spring energy.
  static constexpr int memory_length = 6;
  // The latest first. Forgotten steps keep their room.
  std::array<PastStep, memory_length> memory_;
  int known_ = 0;
};

/// The sum of the products of corresponding entries.
double inner_product(const Matrix& first, const Matrix& second);

}  // namespace manifold
