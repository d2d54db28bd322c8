#include "core/linalg/lbfgs.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// Adds a multiple of `added` to `values`, and returns their product with `next`, in one pass.
double add_and_multiply(Matrix& values, double factor, const Matrix& added, const Matrix& next) {
  return parallel_sum(values.size(), values_per_task, 0.0, [&](Index begin, Index end) {
    return simd::add_and_multiply(values.data() + begin, factor, added.data() + begin,
                                  next.data() + begin, end - begin);
  });
}

}  // namespace

double inner_product(const Matrix& first, const Matrix& second) {
  return parallel_sum(first.size(), values_per_task, 0.0, [&](Index begin, Index end) {
    return entries_of(first)
        .segment(begin, end - begin)
        .dot(entries_of(second).segment(begin, end - begin));
  });
}

Matrix Lbfgs::step(Matrix force, const Preconditioner& precondition) const {
  std::array<double, memory_length> shares{};
  double product = known_ > 0 ? inner_product(memory_[0].step, force) : 0;
  for (int age = 0; age < known_; ++age) {
    shares[age] = product / memory_[age].curvature;
    product = add_and_multiply(force, -shares[age], memory_[age].force_drop,
                               age + 1 < known_ ? memory_[age + 1].step : force);
  }
  precondition(force);
  product = known_ > 0 ? inner_product(memory_[known_ - 1].force_drop, force) : 0;
  for (int age = known_; age-- > 0;) {
    product = add_and_multiply(force, shares[age] - product / memory_[age].curvature,
                               memory_[age].step, age > 0 ? memory_[age - 1].force_drop : force);
  }
  return force;
}

void Lbfgs::remember(Matrix& step, Matrix& force_drop) {
  const double curvature = inner_product(step, force_drop);
  if (!(curvature > 0)) {
    return;
  }
  known_ = std::min(known_ + 1, memory_length);
  std::rotate(memory_.begin(), memory_.begin() + known_ - 1, memory_.begin() + known_);
  memory_[0].step.swap(step);
  memory_[0].force_drop.swap(force_drop);
  memory_[0].curvature = curvature;
}

}  // namespace manifold
