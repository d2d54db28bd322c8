#include "core/result/reconstruction.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/reduce/smoothing.h"

namespace manifold {
namespace {

// The squared distance from a sample to a blend of others whose weights add up to 1.
double squared_miss(const Samples& samples, Id sample, const std::vector<Id>& others,
                    const Vector& weights) {
  if (samples.has_points()) {
    RowVector miss = samples.points().row(sample);
    for (Index other = 0; other < weights.size(); ++other) {
      miss -= weights[other] * samples.points().row(others[other]);
    }
    return miss.squaredNorm();
  }
  const Span<const Id> all{others.data(), others.data() + others.size()};
  return std::max(0.0, samples.squared_distances({&sample, &sample + 1}, all).row(0).dot(weights) -
                           weights.dot(samples.squared_distances(all, all) * weights) / 2);
}

// The mean squared error of the `held` samples on the first 0, 1, ... `axes` principal axes of the
// others. Their coordinates there follow from distances alone (Gower, 1968).
Vector linear_squares(const Samples& samples, const std::vector<Id>& held, Index axes) {
  const std::vector<Id> all = all_ids(samples.count());
  std::vector<Id> others;
  std::set_difference(all.begin(), all.end(), held.begin(), held.end(), std::back_inserter(others));
  const Samples fitted = samples.compact(others);
  const Matrix places = fitted.leading_axes(axes);
  const Vector radii = fitted.squared_radii();
  const Matrix excess =
      samples.squared_distances(held)(Eigen::indexing::all, others).rowwise() - radii.transpose();
  const RowVector shares = (excess * places / 2)
                               .colwise()
                               .squaredNorm()
                               .cwiseQuotient(places.colwise().squaredNorm().cwiseAbs2()) /
                           held.size();
  Vector squares = Vector::Constant(axes + 1, excess.mean());
  for (Index axis = 0; axis < places.cols(); ++axis) {
    squares.tail(axes - axis).array() -= shares[axis];
  }
  return squares.cwiseMax(0);
}

}  // namespace

double rebuild_error(const Samples& samples, const Matrix& coordinates, Index trials) {
  constexpr Index count = 24;
  constexpr Index trials_per_task = 16;
  const Eigen::Array3d noises(1e-6, 1e-3, 1e-1);
  const Samples map = Samples::from_points(coordinates);
  const std::vector<Id> held = spread_subset(samples.count(), trials);
  const Neighbors near = SampleSearch(map).around(held, std::min(count + 1, map.count() - 1));
  const auto squares_of = [&](Index begin, Index end) {
    Eigen::Array3d squares = Eigen::Array3d::Zero();
    for (Index trial = begin; trial < end; ++trial) {
      const SmoothStencil stencil(map, near, trial, 0, count);
      squares += noises.unaryExpr([&](double noise) {
        return squared_miss(samples, held[trial], stencil.anchors(), stencil.weights(noise));
      });
    }
    return squares;
  };
  const Eigen::Array3d squares =
      parallel_sum(size_of(held), trials_per_task, Eigen::Array3d::Zero().eval(), squares_of);
  return std::sqrt(squares.minCoeff() / static_cast<double>(held.size()));
}

Reconstruction measure_reconstruction(const Samples& samples, const Matrix& map) {
  constexpr Index most_trials = 128;
  // PCA keeps all but one sample in this many.
  constexpr Index parts = 5;
  const Index trials = std::min(most_trials, samples.count() / parts);
  if (trials < 2) {
    return {};
  }
  const Vector linear = linear_squares(samples, spread_subset(samples.count(), trials), map.cols());
  const Vector errors = Vector::NullaryExpr(map.cols(), [&](Index last) {
    return rebuild_error(samples, map.leftCols(last + 1), trials);
  });
  return {errors / std::sqrt(linear[0]), (linear.tail(map.cols()) / linear[0]).cwiseSqrt()};
}

}  // namespace manifold
