#include "core/geometry/signal.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/options.h"
#include "core/linalg/pca.h"
#include "core/search/neighbors.h"

namespace manifold {
namespace {

// The number of axes before the rest is flat, as Marchenko and Pastur's law has it for noise.
Index axes_above_noise(const Vector& variances, double total, Index count, Index width) {
  // The largest variance of the noise exceeds its limit by less than this.
  constexpr double chance = 1.15;
  const auto [rank, other_side] = std::minmax({count - 1, width});
  const double edge = std::pow(1 + std::sqrt(static_cast<double>(rank) / other_side), 2);
  double rest = total;
  for (Index axes = 0; axes < variances.size(); rest -= variances[axes++]) {
    if (std::abs(rest) <= negligible_variance * total ||
        (rank - axes > 1 && variances[axes] <= chance * edge * rest / (rank - axes))) {
      return axes;
    }
  }
  return std::abs(rest) <= negligible_variance * total ? variances.size() : 0;
}

// Whether the axes beyond `leading` hold only noise. Bends can have equal variances too, but
// neighbours have similar values on those axes, and unrelated ones on axes of noise.
bool is_noise(const Samples& samples, const Matrix& leading, double total) {
  constexpr Index trials = 256;
  constexpr double unrelated = 0.8;
  const double rest = total - leading.squaredNorm() / static_cast<double>(leading.rows());
  const std::vector<Id> some = spread_subset(samples.count(), trials);
  const Samples reduced = Samples::from_points(leading);
  const Neighbors nearest = SampleSearch(reduced).around(some, 1);
  double apart = 0;
  for (Index trial = 0; trial < size_of(some); ++trial) {
    apart += std::pow(samples.distance(some[trial], nearest.ids(trial, 0)), 2) -
             std::pow(nearest.distances(trial, 0), 2);
  }
  return rest <= negligible_variance * total || apart / size_of(some) > unrelated * 2 * rest;
}

}  // namespace

std::optional<Samples> without_noise_axes(const Samples& samples, Index width, AxisRange kept) {
  constexpr Index enough = 4000;
  if (width <= std::max<Index>(3, kept.least) || samples.count() <= 2 * output_dimension_limit) {
    return std::nullopt;
  }
  const std::vector<Id> bulk = Bulk(samples).within(
      Bulk::far, spread_subset(samples.count(), samples.has_points() ? enough : samples.count()));
  const bool is_all = size_of(bulk) == samples.count();
  const Samples part = is_all ? Samples() : samples.subset(bulk);
  const Samples& some = is_all ? samples : part;
  const Index limit = std::min(kept.most, some.count() / 2) + 1;
  const Matrix leading = some.leading_axes(limit);
  const double total = some.variance();
  Index axes = axes_above_noise(leading.colwise().squaredNorm() / leading.rows(), total,
                                some.count(), width);
  if (axes == 0 || axes >= width || !is_noise(some, leading.leftCols(axes), total)) {
    return std::nullopt;
  }
  axes = std::min(
      limit, std::max<Index>(std::lround(kept.surplus * static_cast<double>(axes)), kept.least));
  return Samples::from_points(samples.on_axes_of(bulk, axes));
}

}  // namespace manifold
