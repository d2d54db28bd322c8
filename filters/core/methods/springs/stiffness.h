#pragma once

#include "core/linalg/sparse_solver.h"
#include "core/methods/springs/field.h"

namespace manifold {

/// Turns forces into the moves that would balance them, by the springs' weighted Laplacian.
/// On its own, such a move is a majorisation step, as in SMACOF.
class Stiffness {
 public:
  /// `field` has symmetric springs on a connected graph, and must outlive this.
  explicit Stiffness(const Field& field);

  void solve(Matrix& forces) const;

 private:
  Stiffness(const Field& field, const SparseMatrix& laplacian);

  const Patches* patches_;
  SparseSolver solver_;
  // Empty unless the factor would fill in, as it does for a high dimension. Such a graph is well
  // conditioned within a patch, so the diagonal serves there, and only the patches are factorised.
  Vector inverse_diagonal_;
};

}  // namespace manifold
