#include "core/reduce/local_fit.h"

#include <cmath>

#include "core/base/fixed_width.h"
#include "core/linalg/slopes.h"

namespace manifold {
namespace {

constexpr int others = anchor_count - 1;
using Weights = LocalFit::Weights;

// Weights of length 1 reach about twice as far as the anchors; a query beyond that stops there.
Weights within_reach(const Weights& weights) { return weights / std::max(1.0, weights.norm()); }

double squared_gap(const Matrix& values, Id first, Id second) {
  double sum = 0;
  for (Index axis = 0; axis < values.cols(); ++axis) {
    const double gap = values(first, axis) - values(second, axis);
    sum += gap * gap;
  }
  return sum;
}

// What both forms of the fit know of the anchors other than the base.
struct Anchors {
  Weights squared_offsets = Weights::Zero();
  // From the query, and 0 for one that is left out.
  Weights distances = Weights::Zero();
  // The inverse of those, relative to the base's.
  Weights trust = Weights::Zero();
};

void fit_in_space(const Matrix& points, const double* point, const Anchors& anchors,
                  LocalFit& fit) {
  const Row<3> base = row_at<3>(points, fit.anchors[0]);
  Eigen::Matrix<double, others, 3> offsets;
  for (int other = 0; other < others; ++other) {
    offsets.row(other) = row_at<3>(points, fit.anchors[other + 1]) - base;
  }
  const Eigen::Matrix<double, others, 3> scaled = anchors.trust.asDiagonal() * offsets;
  const Eigen::Vector3d target = Eigen::Vector3d(point) - base.transpose();
  const Eigen::Vector3d solved =
      filtered_solve<Eigen::Matrix3d>(scaled.transpose().lazyProduct(scaled), target);
  fit.weights = within_reach(anchors.trust.cwiseProduct(scaled.lazyProduct(solved)));
  fit.distance = (target - offsets.transpose().lazyProduct(fit.weights)).norm();
}

// The same fit, with the products of the offsets taken from the law of cosines.
void fit_by_distances(const Samples& samples, const Anchors& anchors, LocalFit& fit) {
  using Square = Eigen::Matrix<double, others, others>;
  const double squared_target = fit.distance * fit.distance;
  Square gram = Square::Zero();
  Weights overlaps = Weights::Zero();
  const Weights& squares = anchors.squared_offsets;
  for (int row = 0; row < others; ++row) {
    if (anchors.trust[row] == 0) {
      continue;
    }
    overlaps[row] = (squares[row] + squared_target - std::pow(anchors.distances[row], 2)) / 2;
    gram(row, row) = squares[row];
    for (int column = 0; column < row; ++column) {
      const double apart = samples.distance(fit.anchors[row + 1], fit.anchors[column + 1]);
      gram(row, column) = gram(column, row) = (squares[row] + squares[column] - apart * apart) / 2;
    }
  }
  const auto trust = anchors.trust.asDiagonal();
  fit.weights =
      within_reach(trust * filtered_solve<Square, Weights>(trust * gram * trust, trust * overlaps));
  const double explained = fit.weights.dot(2 * overlaps - gram.lazyProduct(fit.weights));
  fit.distance = std::sqrt(std::max(0.0, squared_target - explained));
}

}  // namespace

bool is_other_layer(const Matrix& coordinates, Id first, Id second, double squared) {
  // An embedding at true scale sets only the samples of different layers this much further apart.
  constexpr double most_stretch = 3;
  return !(squared_gap(coordinates, first, second) <= most_stretch * most_stretch * squared);
}

LocalFit fit_locally(const Samples& samples, const Matrix& coordinates, const double* point,
                     const Neighbors& near, Index query, Ranks ranks) {
  const bool is_in_space = samples.has_points() && samples.points().cols() == 3;
  const Id base = near.ids(query, ranks.first);
  LocalFit fit;
  fit.anchors.setConstant(base);
  fit.distance = near.distances(query, ranks.first);
  if (fit.distance == 0) {
    return fit;
  }
  Anchors anchors;
  int kept = 0;
  for (Index rank = ranks.first + ranks.stride, tried = 0; rank < near.ids.cols() && tried < others;
       rank += ranks.stride, ++tried) {
    const Id anchor = near.ids(query, rank);
    const double squared = is_in_space ? squared_gap(samples.points(), anchor, base)
                                       : std::pow(samples.distance(anchor, base), 2);
    if (!is_other_layer(coordinates, base, anchor, squared)) {
      anchors.squared_offsets[kept] = squared;
      anchors.distances[kept] = near.distances(query, rank);
      anchors.trust[kept] = fit.distance / anchors.distances[kept];
      fit.anchors[++kept] = anchor;
    }
  }
  fit.radius = std::sqrt(anchors.squared_offsets.sum() / std::max(kept, 1));
  if (is_in_space) {
    fit_in_space(samples.points(), point, anchors, fit);
  } else {
    fit_by_distances(samples, anchors, fit);
  }
  return fit;
}

}  // namespace manifold
