#include "core/linalg/sparse_solver.h"

#include <Eigen/SparseCholesky>

#include "core/base/errors.h"
#include "core/base/fixed_width.h"

namespace manifold {

// Eigen sweeps the factor once per column; with a row-major right side, one sweep serves all.
struct SparseSolver::Factor : Eigen::SimplicialLDLT<SparseMatrix> {
  [[nodiscard]] Index entries() const { return m_matrix.outerIndexPtr()[m_matrix.cols()]; }

  template <int Width>
  void sweep(Matrix& values) const {
    const int* starts = m_matrix.outerIndexPtr();
    const int* rows = m_matrix.innerIndexPtr();
    const double* entries = m_matrix.valuePtr();
    Row<Width> held(values.cols());
    for (Index column = 0; column < values.rows(); ++column) {
      held = row_at<Width>(values, column);
      for (int entry = starts[column]; entry < starts[column + 1]; ++entry) {
        row_at<Width>(values, rows[entry]) -= entries[entry] * held;
      }
    }
    for (Index column = values.rows(); column-- > 0;) {
      held = row_at<Width>(values, column) / m_diag[column];
      for (int entry = starts[column]; entry < starts[column + 1]; ++entry) {
        held -= entries[entry] * row_at<Width>(values, rows[entry]);
      }
      row_at<Width>(values, column) = held;
    }
  }
};

SparseSolver::SparseSolver(const SparseMatrix& pattern) : factor_(std::make_unique<Factor>()) {
  factor_->analyzePattern(pattern);
}

SparseSolver::SparseSolver(SparseSolver&& other) noexcept = default;
SparseSolver& SparseSolver::operator=(SparseSolver&& other) noexcept = default;
SparseSolver::~SparseSolver() = default;

Index SparseSolver::factor_entries() const { return factor_->entries(); }

void SparseSolver::factorize(const SparseMatrix& matrix) {
  factor_->factorize(matrix);
  if (factor_->info() != Eigen::Success || !(factor_->vectorD().array() > 0).all()) {
    throw SolverError("The stiffness matrix is singular.");
  }
}

void SparseSolver::solve(Matrix& columns) const {
  const auto& place = factor_->permutationP().indices();
  Matrix permuted(columns.rows(), columns.cols());
  with_fixed_width(columns.cols(), [&](auto width) {
    for (Index row = 0; row < columns.rows(); ++row) {
      row_at<width>(permuted, place[row]) = row_at<width>(columns, row);
    }
    factor_->sweep<width>(permuted);
    for (Index row = 0; row < columns.rows(); ++row) {
      row_at<width>(columns, row) = row_at<width>(permuted, place[row]);
    }
  });
}

}  // namespace manifold
