#include "core/linalg/lbfgs.h"

#include <utility>

namespace manifold {
namespace {

// A longer memory saves no evaluations on the spring energy.
constexpr std::size_t memory_length = 6;

}  // namespace

double inner_product(const Matrix& first, const Matrix& second) {
  return first.cwiseProduct(second).sum();
}

Matrix Lbfgs::step(Matrix force, const Preconditioner& precondition) const {
  std::array<double, memory_length> shares{};
  for (std::size_t age = memory_.size(); age-- > 0;) {
    const PastStep& past = memory_[age];
    shares[age] = inner_product(past.step, force) / past.curvature;
    force -= shares[age] * past.force_drop;
  }
  precondition(force);
  for (std::size_t age = 0; age < memory_.size(); ++age) {
    const PastStep& past = memory_[age];
    const double excess = inner_product(past.force_drop, force) / past.curvature;
    force += (shares[age] - excess) * past.step;
  }
  return force;
}

void Lbfgs::remember(Matrix step, Matrix force_drop) {
  const double curvature = inner_product(step, force_drop);
  if (!(curvature > 0)) {
    return;
  }
  if (memory_.size() == memory_length) {
    memory_.pop_front();
  }
  memory_.push_back({std::move(step), std::move(force_drop), curvature});
}

}  // namespace manifold
