#pragma once

#include <Eigen/SparseCore>
#include <memory>

#include "core/base/matrix.h"

namespace manifold {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// The lower triangle of the Laplacian on `count` nodes. `list(add)` calls add(first, second,
/// weight) for each link.
template <class List>
SparseMatrix laplacian(Index count, const List& list) {
  Vector diagonal = Vector::Zero(count);
  std::vector<Eigen::Triplet<double>> entries;
  list([&](Id first, Id second, double weight) {
    if (first != second) {
      diagonal[first] += weight;
      diagonal[second] += weight;
      entries.emplace_back(std::max(first, second), std::min(first, second), -weight);
    }
  });
  for (Id node = 0; node < count; ++node) {
    entries.emplace_back(node, node, diagonal[node]);
  }
  SparseMatrix matrix(count, count);
  matrix.setFromTriplets(entries.begin(), entries.end());
  return matrix;
}

/// On the diagonal of a Laplacian with weights near 1, this holds a node in place.
constexpr double holding_weight = 1e12;

/// A sparse Cholesky factorisation that solves for many columns at once. It reads the lower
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
