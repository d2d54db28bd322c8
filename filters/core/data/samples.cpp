#include "core/data/samples.h"

#include <tbb/collaborative_call_once.h>

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/data/options.h"
#include "core/linalg/pca.h"
#include "core/linalg/products.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// Below this width, a plain loop beats a call to a vector kernel.
constexpr Index kernel_width = 16;

// An axis with less of the first one's variance holds only round-off, that of float32 included.
constexpr double empty_axis_share = 1e-12;

Index filled_axes(const Vector& variances) {
  return std::max<Index>(1, holds_variance(variances, empty_axis_share).count());
}

Vector mean_squares(const Matrix& distances) {
  Vector means(distances.rows());
  const auto average = [&](Index row) { means[row] = distances.row(row).cwiseAbs2().mean(); };
  parallel_each(means.size(), average, 1 + values_per_task / distances.cols());
  return means;
}

// Classical scaling: the eigenvectors of the doubly centred squared distances.
Matrix axes_from_distances(const Matrix& distances, Index limit) {
  const Vector means = mean_squares(distances);
  const RowVector centred_means = means.transpose().array() - means.mean();
  Matrix gram(distances.rows(), distances.cols());
  const auto fill = [&](Index row) {
    gram.row(row) = ((centred_means - distances.row(row).cwiseAbs2()).array() + means[row]) / 2;
  };
  parallel_each(gram.rows(), fill, 1 + values_per_task / gram.cols());
  const Spectrum spectrum = leading_spectrum(gram, limit);
  const Index kept = filled_axes(spectrum.values);
  return spectrum.vectors.topRows(kept).transpose() *
         spectrum.values.head(kept).cwiseMax(0).cwiseSqrt().asDiagonal();
}

PrincipalAxes filled_principal_axes(const Matrix& points, Index limit) {
  PrincipalAxes pca = principal_axes(points, limit);
  pca.axes = Matrix(pca.axes.topRows(filled_axes(pca.variances)));
  return pca;
}

}  // namespace

struct Samples::WorkingAxes {
  tbb::collaborative_once_flag found;
  Matrix coordinates;
};

Samples Samples::from_points(Matrix points) {
  Samples samples;
  samples.values_ = std::move(points);
  if (samples.values_.cols() > working_axes) {
    samples.working_ = std::make_shared<WorkingAxes>();
  }
  return samples;
}

Samples Samples::from_distances(Matrix distances) {
  Samples samples = from_points(std::move(distances));
  samples.has_points_ = false;
  return samples;
}

double Samples::distance(Index first, Index second) const {
  if (!has_points_) {
    return values_(first, second);
  }
  const Index width = values_.cols();
  const double* from = values_.data() + first * width;
  const double* to = values_.data() + second * width;
  if (width >= kernel_width) {
    return std::sqrt(simd::squared_distance(from, to, width));
  }
  double sum = 0;
  for (Index axis = 0; axis < width; ++axis) {
    sum += (from[axis] - to[axis]) * (from[axis] - to[axis]);
  }
  return std::sqrt(sum);
}

double Samples::cosine_at(Id corner, Id first, Id second) const {
  const double one = distance(corner, first);
  const double other = distance(corner, second);
  const double opposite = distance(first, second);
  return (one * one + other * other - opposite * opposite) / (2 * one * other);
}

Matrix Samples::squared_distances(Span<const Id> some, Span<const Id> others) const {
  if (!has_points_) {
    Matrix squared(some.size(), others.size());
    for (Index row = 0; row < some.size(); ++row) {
      std::transform(
          others.begin(), others.end(), &squared(row, 0),
          [from = &values_(some[row], 0)](Id other) { return from[other] * from[other]; });
    }
    return squared;
  }
  const Matrix from = rows_of(values_, some);
  const Matrix to = rows_of(values_, others);
  if (values_.cols() >= kernel_width) {
    Matrix products;
    PackedRows<double>(from).multiply(to, from.rows(), products);
    Matrix squared = -2 * products.leftCols(from.rows()).transpose();
    squared.colwise() += Vector(from.rowwise().squaredNorm());
    squared.rowwise() += RowVector(to.rowwise().squaredNorm().transpose());
    return squared.cwiseMax(0);
  }
  return simd::squared_distances(from, to);
}

Matrix Samples::squared_distances(const std::vector<Id>& some) const {
  constexpr Index samples_per_task = 384;
  const std::vector<Id> all = all_ids(count());
  Matrix squared(size_of(some), count());
  parallel_blocks(count(), samples_per_task, [&](Index begin, Index end) {
    squared.middleCols(begin, end - begin) = squared_distances(
        {some.data(), some.data() + some.size()}, {all.data() + begin, all.data() + end});
  });
  return squared;
}

Vector Samples::squared_radii() const {
  if (has_points_) {
    return (values_.rowwise() - mean_row(values_)).rowwise().squaredNorm();
  }
  const Vector means = mean_squares(values_);
  return means.array() - means.mean() / 2;
}

double Samples::variance() const {
  return has_points_ ? std::pow(rms_radius(values_), 2) : mean_squares(values_).mean() / 2;
}

Samples Samples::subset(const std::vector<Id>& members) const {
  if (size_of(members) == count() && members == all_ids(count())) {
    return *this;
  }
  if (has_points_) {
    return from_points(rows_of(values_, members));
  }
  Matrix distances(members.size(), members.size());
  const auto copy = [&](Index row) {
    std::transform(members.begin(), members.end(), &distances(row, 0),
                   [from = &values_(members[row], 0)](Id member) { return from[member]; });
  };
  parallel_each(distances.rows(), copy, 1 + values_per_task / (1 + distances.cols()));
  return from_distances(std::move(distances));
}

Samples Samples::compact(const std::vector<Id>& members) const {
  if (!has_points_ || values_.cols() <= size_of(members)) {
    return subset(members);
  }
  const Matrix gram = gram_of(centred(rows_of(values_, members)));
  const Matrix halves = (-gram).colwise() + gram.diagonal();
  return from_distances((halves + halves.transpose()).cwiseMax(0).cwiseSqrt());
}

Matrix Samples::leading_axes(Index limit) const {
  const auto find = [&](Index axes) {
    return has_points_ ? filled_principal_axes(values_, axes).project(values_)
                       : axes_from_distances(values_, axes);
  };
  // One more shows whether the rest is noise.
  constexpr Index kept = working_axes + 1;
  if (!working_ || limit > kept) {
    return find(limit);
  }
  Matrix& axes = working_->coordinates;
  tbb::collaborative_call_once(working_->found, [&] { axes = find(kept); });
  return axes.leftCols(std::min(limit, axes.cols()));
}

Matrix Samples::on_axes_of(const std::vector<Id>& members, Index limit) const {
  if (size_of(members) == count()) {
    return leading_axes(limit);
  }
  if (has_points_) {
    return filled_principal_axes(rows_of(values_, members), limit).project(values_);
  }
  // From distances alone (Gower, 1968).
  const Samples some = subset(members);
  const Matrix own = some.leading_axes(limit);
  const Matrix excess = (-squared_distances(members)).colwise() + some.squared_radii();
  Matrix places =
      excess.transpose() * own * (2 * own.colwise().squaredNorm()).cwiseInverse().asDiagonal();
  // Round-off can put a very far sample further out than it is.
  for (Index sample = 0; sample < count(); ++sample) {
    places.row(sample) /=
        std::max(1.0, places.row(sample).stableNorm() / std::sqrt(-excess.col(sample).mean()));
  }
  places(members, Eigen::indexing::all) = own;
  return places;
}

}  // namespace manifold
