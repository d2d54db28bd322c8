#include "core/methods/springs/descent.h"

#include <cmath>
#include <utility>

#include "core/linalg/line_search.h"
#include "core/linalg/pca.h"
#include "core/methods/springs/bending.h"

namespace manifold {

Descent::Descent(Field field, Matrix start) : field_(std::move(field)), stiffness_(field_) {
  move_to(std::move(start));
}

Forces Descent::forces_at(const Matrix& positions) const {
  return field_.at(positions, mean_strain_ > 0 ? Repulsion::wanted : Repulsion::not_wanted);
}

void Descent::aim_at_strain(double mean_strain) {
  mean_strain_ = mean_strain;
  move_to(std::move(positions_));
}

void Descent::move_to(Matrix positions) {
  positions_ = std::move(positions);
  forces_ = forces_at(positions_);
  weights_.repulsion = mean_strain_ > 0 ? forces_.repulsion_for(mean_strain_) : 0;
  memory_.forget();
}

double Descent::step() {
  const Matrix field = forces_.field(weights_);
  return advance(field, memory_.step(field, [&](Matrix& forces) { stiffness_.solve(forces); }));
}

double Descent::newton_step() {
  const Matrix field = forces_.field(weights_);
  return advance(field, centred(gauss_newton_move(springs(), positions_, field)));
}

// Takes as much of `move` as lowers the energy. `before` is the field at the present positions.
double Descent::advance(const Matrix& before, const Matrix& move) {
  constexpr int tries = 6;
  constexpr double retreat = 0.3;
  const double size = move.norm() / (std::sqrt(move.rows()) * rms_radius(positions_));
  const auto take = [&](double share) {
    Matrix moved = positions_ + share * move;
    Forces after = forces_at(moved);
    if (!(after.energy(weights_) <= forces_.energy(weights_))) {
      return false;
    }
    memory_.remember(share * move, before - after.field(weights_));
    positions_ = std::move(moved);
    forces_ = std::move(after);
    return true;
  };
  const double share = backtrack(std::min(1.0, largest_move / size), retreat, tries, take);
  if (share == 0) {
    // Only round-off is left.
    memory_.forget();
    return 0;
  }
  // As the shape spreads, less repulsion gives the same strain.
  if (mean_strain_ > 0) {
    weights_.repulsion = forces_.repulsion_for(mean_strain_);
  }
  return share * size;
}

}  // namespace manifold
