#include "core/geometry/local_dimension.h"

#include <cmath>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/geometry/local_spectrum.h"

namespace manifold {
namespace {

// How far the estimate from distances may be off on clean data, as a factor.
constexpr double leeway = 1.25;
// A drop to less than this share is no chance.
constexpr double clear = 0.35;

// The estimate of Levina and Bickel (2004), without its bias on a bell-shaped cloud. There the
// squared mean log ratio is 1 / d^2 + spread / d, as all distances grow alike with d.
double dimension_by_distances(const Level& level) {
  constexpr double spread_times_log = 0.22;
  constexpr Index last = 5;
  // Near duplicates would bias the mean of the log ratios, so it is estimated from a quantile. On
  // data without them, the quantile `low` is `share_of_mean` times the mean.
  constexpr double low = 0.3;
  constexpr double share_of_mean = 0.727;
  const Matrix& distances = level.neighbors.distances;
  const double ratio =
      sampled_quantile(
          level.count(), low,
          [&](Id node) {
            return (distances(node, last) / distances.row(node).head(last).array()).log().mean();
          }) /
      share_of_mean;
  const double spread = spread_times_log / std::log(static_cast<double>(level.count()) / 4);
  return 2 / (std::hypot(spread, 2 * ratio) - spread);
}

// The median spectrum of some neighbourhoods of `size` nodes.
LocalSpectrum usual_spectrum(const Level& level, Index size, Index most) {
  // Large neighbourhoods vary less, and cost more.
  constexpr Index nodes_in_all = 800;
  const std::vector<Id> centres =
      spread_subset(level.count(), std::max<Index>(3, nodes_in_all / size) | 1);
  const Neighbors near = level.search.around(centres, size);
  std::vector<LocalSpectrum> spectra(centres.size());
  const auto measure = [&](Index centre) {
    const Span<const Id> around = near.of(centre);
    spectra[centre] = local_spectrum(level.nodes.compact({around.begin(), around.end()}), most);
  };
  parallel_each(size_of(centres), measure, 1);
  const auto median = [&](Vector LocalSpectrum::*figure) {
    return Vector(Vector::NullaryExpr(most, [&](Index axis) {
      return sampled_quantile(size_of(spectra), 0.5,
                              [&](Id centre) { return (spectra[centre].*figure)[axis]; });
    }));
  };
  return {median(&LocalSpectrum::drops), median(&LocalSpectrum::roughness),
          median(&LocalSpectrum::even_axes)};
}

struct Drop {
  int dimension = 0;
  double depth = 1;
};

// The first clear drop in variance that agrees with `rough`, the dimension from distances. A much
// lower dimension counts only if the remaining axes look like noise, and a much higher one only if
// its axes are uneven enough to explain the low estimate.
Drop first_clear_drop(const LocalSpectrum& spectrum, double rough, Index size) {
  constexpr double most_even = 1.1;
  constexpr double near = 0.15;
  // A handful of nodes can be thin by chance.
  const double limit = size < Level::usual_neighbors ? clear / 20 : clear;
  for (int axes = 1; axes <= spectrum.drops.size(); ++axes) {
    const double doubt = leeway * axes < rough ? std::max(1.0, spectrum.roughness[axes - 1]) : 1;
    if (spectrum.drops[axes - 1] * doubt < limit &&
        (axes < std::round(rough) + near * rough ||
         spectrum.even_axes[axes - 1] < most_even * rough)) {
      return {axes, spectrum.drops[axes - 1]};
    }
  }
  return {};
}

}  // namespace

LocalDimension by_drop(int dimension, double depth) {
  // The relative error of the dimension that is estimated from distances.
  constexpr double relative_error = 0.2;
  // Even a sharp drop may miss an axis in dozens.
  constexpr double least_depth = 0.1;
  return {dimension, relative_error * std::max(least_depth, depth) * dimension, depth < clear};
}

LocalDimension measure_local_dimension(const Level& level) {
  constexpr Index largest_size = 1200;
  constexpr double most_axes = 100;
  // Axes of unequal variance can make the estimate from distances too low by this factor.
  constexpr double most_uneven = 1.6;
  // A weak drop, which is still unlikely to be chance with `nodes_per_axis` nodes for each axis.
  constexpr Drop faint{0, 0.7};
  constexpr Index nodes_per_axis = 12;
  if (level.count() <= 2 * Level::usual_neighbors) {
    return {};
  }
  const Index width = level.nodes.has_points() ? level.nodes.points().cols() : level.count() - 1;
  const double rough = std::fmin(dimension_by_distances(level), static_cast<double>(width));
  const Index most =
      std::min<Index>(width, std::lround(std::min(most_axes, most_uneven * rough + 1)));
  Drop found;
  Drop likeliest = faint;
  for (Index size = Level::usual_neighbors / 2; size <= std::min(largest_size, level.count() / 2);
       size *= 2) {
    const LocalSpectrum spectrum = usual_spectrum(level, size, std::min(most, size / 3));
    // A larger neighbourhood may lower the dimension found, but not raise it, since its extra axes
    // are bends. Nor may it go far below `rough`, which would mistake thin axes for noise.
    const Drop drop = first_clear_drop(spectrum, rough, size);
    if (drop.dimension > 0 && (found.dimension == 0 || (drop.dimension < found.dimension &&
                                                        leeway * drop.dimension >= rough))) {
      found = drop;
    }
    if (found.dimension > 0 && leeway * (found.dimension - 1) < rough) {
      break;
    }
    for (int axes = 1; axes <= std::min(most, size / nodes_per_axis); ++axes) {
      if (std::max(axes / rough, rough / axes) < leeway &&
          spectrum.drops[axes - 1] < likeliest.depth) {
        likeliest = {axes, spectrum.drops[axes - 1]};
      }
    }
  }
  const Drop best = found.dimension > 0 ? found
                    : likeliest.dimension > 0
                        ? likeliest
                        : Drop{std::max(1, static_cast<int>(std::lround(rough)))};
  LocalDimension local = by_drop(best.dimension, best.depth);
  local.is_finest = local.is_clear && std::max(local.value / rough, rough / local.value) < leeway;
  return local;
}

void take_local_dimension(int value, const LocalDimension& measured, Dimension& dimension) {
  dimension.is_low = dimension.is_low && value <= highest_low_dimension;
  dimension.local = dimension.is_low ? std::min(value, dimension.estimate) : value;
  dimension.local_uncertainty =
      (dimension.local == measured.value ? measured : by_drop(dimension.local, 1)).uncertainty;
}

Vector dimension_around_nodes(const Level& level, int usual) {
  constexpr Index most_nodes = Level::usual_neighbors + 1;
  const Matrix& places = level.places();
  const Index others = level.neighbors.ids.cols();
  if (others < Level::usual_neighbors) {
    return Vector::Constant(level.count(), usual);
  }
  // The sum of the squared variances of each neighbourhood, over the square of their sum.
  Vector unevenness(level.count());
  with_fixed_width(places.cols(), [&](auto width) {
    parallel_blocks(
        level.count(), values_per_task / most_nodes / places.cols(), [&](Index begin, Index end) {
          Eigen::Matrix<double, width, most_nodes> offsets(places.cols(), most_nodes);
          for (Index node = begin; node < end; ++node) {
            offsets.col(others).setZero();
            for (Index rank = 0; rank < most_nodes - 1; ++rank) {
              offsets.col(rank) = row_at<width>(places, level.neighbors.ids(node, rank)) -
                                  row_at<width>(places, node);
            }
            offsets.colwise() -= offsets.rowwise().mean().eval();
            // Either product has the variances as its eigenvalues.
            const auto measure = [&](const auto& product) {
              unevenness[node] =
                  (product * (1 / (product.trace() + std::numeric_limits<double>::min())))
                      .squaredNorm();
            };
            if constexpr (width == Eigen::Dynamic) {
              measure(offsets.transpose().lazyProduct(offsets).eval());
            } else {
              measure(offsets.lazyProduct(offsets.transpose()).eval());
            }
          }
        });
  });
  Vector dimensions(level.count());
  parallel_each(level.count(), [&](Index node) {
    dimensions[node] = even_axes(unevenness(level.neighbors.ids.row(node)).mean(), most_nodes);
  });
  constexpr double rare = 0.25;
  const double common =
      std::clamp<double>(usual, sampled_quantile(level.count(), rare, std::cref(dimensions)),
                         sampled_quantile(level.count(), 1 - rare, std::cref(dimensions)));
  // The correction is a power and not a factor, because the bias grows with the dimension.
  const auto power = static_cast<float>(std::log1p(usual) / std::log1p(common));
  return ((power * (dimensions.array().cast<float>() + 1).log()).exp() - 1).max(1).cast<double>();
}

}  // namespace manifold
