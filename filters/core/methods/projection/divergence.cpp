#include "core/methods/projection/divergence.h"

#include <cmath>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

constexpr Index points_per_task = 8 * simd::panel_rows<double>;

// The part of log(sum of w).
Divergence repulsion_at(const Matrix& coordinates) {
  // The padding lies too far away to count.
  constexpr double far = 1e60;
  const Index count = coordinates.rows();
  const Matrix axes = simd::padded_axes(coordinates, far);
  const Index stride = axes.cols();
  Matrix push(axes.rows(), stride);
  Vector sums(stride);
  parallel_blocks(count, points_per_task, [&](Index begin, Index end) {
    simd::sum_cauchy({axes.data(), axes.rows(), stride, begin, end, push.data(), sums.data()});
  });
  const double total = sums.head(count).sum() - static_cast<double>(count);
  return {std::log(total), -4 / total * push.leftCols(count).transpose()};
}

}  // namespace

Divergence divergence_at(const Affinities& affinities, const Matrix& coordinates) {
  Divergence divergence = repulsion_at(coordinates);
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
