#include "core/methods/springs/descent.h"

#include <cmath>
#include <utility>

#include "core/linalg/line_search.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// The Gauss-Newton move of symmetric springs on a connected graph, under `forces`. The Laplacian
// resists turning an edge as much as stretching it, so under it a long strip takes hundreds of
// steps to lose a slight bend; this takes a few, at the price of a factorisation each.
Matrix gauss_newton_move(const Lists<Spring>& springs, const Matrix& positions, Matrix forces,
                         std::optional<SparseSolver>& solver) {
  // Of a spring's stiffness: enough to hold a hinge, and to hold the whole in place.
  constexpr double against_turning = 1e-5;
  constexpr double grounding = 1e-11;
  const Index width = positions.cols();
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve((springs.items.size() / 2 + springs.size()) * width * width);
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
  if (!solver) {
    solver.emplace(stiffness);
  }
  solver->factorize(stiffness);
  forces.resize(positions.size(), 1);
  solver->solve(forces);
  forces.resize(positions.rows(), width);
  return forces;
}

}  // namespace

Descent::Descent(Field field, Matrix start) : field_(std::move(field)), stiffness_(field_) {
  move_to(std::move(start));
}

Forces Descent::forces_at(const Matrix& positions, Forces reused) const {
  return field_.at(positions, mean_strain_ > 0 ? WithRepulsion::yes : WithRepulsion::no,
                   std::move(reused));
}

void Descent::aim_at_strain(double mean_strain) {
  mean_strain_ = mean_strain;
  move_to(std::move(positions_));
}

void Descent::move_to(Matrix positions) {
  newton_solver_.reset();
  positions_ = std::move(positions);
  forces_ = forces_at(positions_, std::move(forces_));
  weights_.repulsion = mean_strain_ > 0 ? forces_.repulsion_for(mean_strain_) : 0;
  velocity_ = forces_.field(weights_, std::move(velocity_));
  memory_.forget();
}

double Descent::step() {
  move_ = forces_.field(weights_, std::move(move_));
  move_ = memory_.step(std::move(move_), [&](Matrix& forces) { stiffness_.solve(forces); });
  return advance();
}

double Descent::newton_step() {
  move_ = centred(gauss_newton_move(springs(), positions_, velocity_, newton_solver_));
  return advance();
}

// Takes as much of the move as lowers the energy.
double Descent::advance() {
  constexpr int tries = 6;
  constexpr double retreat = 0.3;
  const double size = std::sqrt(inner_product(move_, move_) / static_cast<double>(move_.rows())) /
                      rms_radius(positions_);
  moved_.resizeLike(positions_);
  const auto lowers_energy = [&](double share) {
    parallel_assign(entries_of(moved_), entries_of(positions_) + share * entries_of(move_));
    after_ = forces_at(moved_, std::move(after_));
    return after_.energy(weights_) <= forces_.energy(weights_);
  };
  const double share = backtrack(std::min(1.0, largest_move / size), retreat, tries, lowers_energy);
  if (share == 0) {
    // No step lowers the energy, so the shape is at its minimum within round-off.
    memory_.forget();
    return 0;
  }
  positions_.swap(moved_);
  std::swap(forces_, after_);
  Matrix& force_drop = moved_;
  parallel_assign(entries_of(force_drop), entries_of(velocity_) - forces_.field_entries(weights_));
  parallel_assign(entries_of(move_), share * entries_of(move_));
  memory_.remember(move_, force_drop);
  // As the shape spreads, less repulsion gives the same strain.
  if (mean_strain_ > 0) {
    weights_.repulsion = forces_.repulsion_for(mean_strain_);
  }
  velocity_ = forces_.field(weights_, std::move(velocity_));
  return share * size;
}

}  // namespace manifold
