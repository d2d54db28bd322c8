#include "core/reduce/smoothing.h"

#include <Eigen/Cholesky>

namespace manifold {
namespace {

// The inverse multiquadric, several neighbourhoods wide: within one, it acts as a spline does.
template <class Squared>
auto kernel(const Squared& squared, double radius) {
  constexpr double width = 2;
  return (1 + squared.array() / (width * width * radius * radius)).rsqrt().matrix();
}

}  // namespace

SmoothStencil::SmoothStencil(const Samples& samples, const Neighbors& near, Index query,
                             Index first, Index count) {
  // On a grid, all neighbours can be equally far.
  constexpr double margin = 1 + 1e-6;
  const Index listed = near.ids.cols() - first;
  const auto distances = near.distances.row(query).segment(first, std::min(count, listed));
  const double radius =
      (count < listed ? margin * near.distances(query, first + count) : 2 * distances.maxCoeff()) +
      std::numeric_limits<float>::min();
  anchors_.assign(&near.ids(query, first), &near.ids(query, first) + distances.size());
  const Span<const Id> all{anchors_.data(), anchors_.data() + anchors_.size()};
  between_ = kernel(samples.squared_distances(all, all), radius);
  to_query_ = kernel(distances.cwiseAbs2(), radius).transpose();
  say_ = 1 - (distances.transpose().array() / radius).square();
  say_ /= double{say_[0]};
}

Vector SmoothStencil::weights(double noise) const {
  // Weights of this length reach well past the anchors; a query beyond that stops there.
  constexpr double longest = 10;
  // Rows and columns are scaled by the fading factor, so an anchor whose factor is 0 gets the
  // weight 0.
  Eigen::MatrixXd system = say_.asDiagonal() * between_ * say_.asDiagonal();
  system.diagonal().array() += noise;
  const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(system);
  Vector mean = say_.cwiseAbs2() / say_.squaredNorm();
  // A precomputed matrix need not be Euclidean, and the system may then be indefinite.
  if (factors.info() != Eigen::Success) {
    return mean;
  }
  const Vector near = say_.cwiseProduct(factors.solve(say_.cwiseProduct(to_query_)));
  const Vector level = say_.cwiseProduct(factors.solve(say_));
  const Vector change = near + (1 - near.sum()) / level.sum() * level - mean;
  return mean + change / std::max(1.0, change.norm() / longest);
}

}  // namespace manifold
