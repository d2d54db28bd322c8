#pragma once

#include <Eigen/SparseCore>
#include <memory>

#include "core/base/matrix.h"

namespace manifold {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// A sparse Cholesky factorisation that solves for all columns in one sweep. It reads the lower
/// triangle of a symmetric positive definite matrix.
class SparseSolver {
 public:
  /// Only analyses the pattern, which is cheap.
  explicit SparseSolver(const SparseMatrix& pattern);
  SparseSolver(SparseSolver&& other) noexcept;
  SparseSolver& operator=(SparseSolver&& other) noexcept;
  ~SparseSolver();

  /// The size of the factor, which is the cost of a solve for one column.
  [[nodiscard]] Index factor_entries() const;

  /// Throws SolverError if the matrix is not positive definite.
  void factorize(const SparseMatrix& matrix);

  /// Replaces the right-hand sides by the solutions.
  void solve(Matrix& columns) const;

 private:
  struct Factor;
  std::unique_ptr<Factor> factor_;
};

}  // namespace manifold
