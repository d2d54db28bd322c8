#include "core/methods/springs/bending.h"

#include "core/linalg/sparse_solver.h"

namespace manifold {

Matrix gauss_newton_move(const Lists<Spring>& springs, const Matrix& positions, Matrix forces) {
  // Of a spring's stiffness: enough to hold a hinge, and to hold the whole in place.
  constexpr double against_turning = 1e-5;
  constexpr double grounding = 1e-11;
  const Index width = positions.cols();
  std::vector<Eigen::Triplet<double>> entries;
  const auto add_block = [&](Index from, Index to, const Matrix& block) {
    for (Index row = 0; row < width; ++row) {
      for (Index column = 0; column < (from == to ? row + 1 : width); ++column) {
        entries.emplace_back(from * width + row, to * width + column, block(row, column));
      }
    }
  };
  Matrix own(width, width);
  Matrix block(width, width);
  RowVector along(width);
  for (Index node = 0; node < springs.size(); ++node) {
    own = grounding * Matrix::Identity(width, width);
    for (const Spring& spring : springs[node]) {
      along = positions.row(node) - positions.row(spring.to);
      along.normalize();
      block.noalias() = -spring.degree * along.transpose().lazyProduct(along);
      block.diagonal().array() -= against_turning * spring.degree;
      own -= block;
      if (spring.to < node) {
        add_block(node, spring.to, block);
      }
    }
    add_block(node, node, own);
  }
  SparseMatrix stiffness(positions.size(), positions.size());
  stiffness.setFromTriplets(entries.begin(), entries.end());
  SparseSolver solver(stiffness);
  solver.factorize(stiffness);
  forces.resize(positions.size(), 1);
  solver.solve(forces);
  forces.resize(positions.rows(), width);
  return forces;
}

}  // namespace manifold
