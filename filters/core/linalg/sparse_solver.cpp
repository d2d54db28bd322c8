#include "core/linalg/sparse_solver.h"

#include <Eigen/SparseCholesky>

#include "core/base/errors.h"
#include "core/linalg/sweeps.h"

namespace manifold {

struct SparseSolver::Factor : Eigen::SimplicialLDLT<SparseMatrix> {
  [[nodiscard]] Index entries() const { return m_matrix.outerIndexPtr()[m_matrix.cols()]; }

  [[nodiscard]] SparseFactor view() const {
    return {m_matrix.outerIndexPtr(), m_matrix.innerIndexPtr(), m_matrix.valuePtr(), m_diag.data(),
            permutationP().indices().data()};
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

void SparseSolver::solve(Matrix& columns) const { sweep(factor_->view(), columns); }

}  // namespace manifold
