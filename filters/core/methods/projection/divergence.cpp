#include "core/methods/projection/divergence.h"

#include <cmath>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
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

}  // namespace manifold
