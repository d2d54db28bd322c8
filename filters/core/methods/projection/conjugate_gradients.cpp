#include "core/methods/projection/conjugate_gradients.h"

#include <cmath>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/lbfgs.h"
#include "core/linalg/simd.h"

namespace manifold {

Divergence divergence_at(const Affinities& affinities, const Matrix& coordinates) {
  constexpr Index points_per_task = 128;
  // The part of log(sum of w), in which no point is paired with itself.
  const auto [push, sums] = simd::sum_cauchy(coordinates);
  const double total = sums.sum() - static_cast<double>(sums.size());
  Divergence divergence{std::log(total), -4 / total * push};
  with_fixed_width(coordinates.cols(), [&](auto width) {
    const auto attract = [&](Index begin, Index end) {
      double cost = 0;
      Row<width> gap(coordinates.cols());
      for (Index sample = begin; sample < end; ++sample) {
        for (const auto& [other, probability] : affinities[sample]) {
          gap = row_at<width>(coordinates, sample) - row_at<width>(coordinates, other);
          const double inverse = 1 + gap.squaredNorm();
          row_at<width>(divergence.gradient, sample) += 4 * probability / inverse * gap;
          cost += other > sample ? 2 * probability * std::log(inverse) : 0;
        }
      }
      return cost;
    };
    divergence.cost = parallel_sum(coordinates.rows(), points_per_task, divergence.cost, attract);
  });
  return divergence;
}

ConjugateGradients::ConjugateGradients(const Affinities& affinities, const MapSpace& space,
                                       double penalty, const Matrix& start)
    : affinities_(affinities),
      space_(space),
      penalty_(penalty),
      state_(state_at({start, space.coordinates(start)})),
      gradient_{state_.gradient, space.coordinates(state_.gradient)} {
  restart();
}

ConjugateGradients::State ConjugateGradients::state_at(Map map) const {
  const Divergence divergence = divergence_at(affinities_, map.coordinates);
  const double cost =
      divergence.cost + penalty_ / 2 * inner_product(map.coefficients, map.coordinates);
  Matrix gradient = divergence.gradient + penalty_ * map.coefficients;
  return {std::move(map), cost, std::move(gradient)};
}

void ConjugateGradients::restart() {
  direction_ = {-gradient_.coefficients, -gradient_.coordinates};
}

// Secant steps towards a zero of the slope; any that lowers the cost is kept.
bool ConjugateGradients::search_line() {
  // Of the map's size. Longer steps tangle it, and make the frames jump.
  constexpr double longest_move = 0.15;
  // Conjugacy survives if this share of the slope is left.
  constexpr double flat_enough = 0.4;
  constexpr int most_trials = 8;
  constexpr double largest_change = 5;
  const double slope = inner_product(state_.gradient, direction_.coordinates);
  if (!(slope < 0)) {
    return false;
  }
  const Map start = state_.map;
  const double longest = longest_move * start.coordinates.norm() / direction_.coordinates.norm();
  double length = std::min(longest, expected_gain_ / -slope);
  bool has_moved = false;
  for (int trial = 0; trial < most_trials; ++trial) {
    State state = state_at(start.plus(length, direction_));
    const double left = inner_product(state.gradient, direction_.coordinates) / slope;
    const bool is_lower = state.cost < state_.cost;
    const double secant = left < 1 ? 1 / (1 - left) : largest_change;
    const double change =
        std::clamp(secant, 1 / largest_change, is_lower ? largest_change : 1.0 / 2);
    if (is_lower) {
      state_ = std::move(state);
      expected_gain_ = -slope * length * change;
    }
    if (is_lower ? std::abs(left) < flat_enough || (length == longest && left > 0) : has_moved) {
      return true;
    }
    has_moved = is_lower;
    length = std::min(longest, length * change);
  }
  return has_moved;
}

bool ConjugateGradients::step() {
  if (!search_line()) {
    restart();
    if (!search_line()) {
      return false;
    }
  }
  Map gradient{state_.gradient, space_.coordinates(state_.gradient)};
  const double carried =
      inner_product(gradient.coefficients - gradient_.coefficients, gradient.coordinates) /
      inner_product(gradient_.coefficients, gradient_.coordinates);
  const Map previous = std::move(direction_);
  gradient_ = std::move(gradient);
  restart();
  if (carried > 0) {
    direction_ = direction_.plus(carried, previous);
  }
  return true;
}

}  // namespace manifold
