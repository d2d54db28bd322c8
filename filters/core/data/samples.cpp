#include "core/data/samples.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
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

// Classical scaling: the eigenvectors of the doubly centred squared distances.
Matrix axes_from_distances(const Matrix& distances, Index limit) {
  Matrix gram = -0.5 * distances.cwiseAbs2();
  centre_doubly(gram, RowVector(gram.colwise().mean()));
  const Spectrum spectrum = leading_spectrum(gram, limit);
  const Index kept = filled_axes(spectrum.values);
  return spectrum.vectors.topRows(kept).transpose() *
         spectrum.values.head(kept).cwiseMax(0).cwiseSqrt().asDiagonal();
}

}  // namespace

Samples Samples::from_points(Matrix points) {
  Samples samples;
  samples.values_ = std::move(points);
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
    return Matrix::NullaryExpr(some.size(), others.size(), [&](Index row, Index column) {
      return std::pow(values_(some[row], others[column]), 2);
    });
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
  const Matrix axes = to.transpose();
  Matrix squared = Matrix::Zero(from.rows(), to.rows());
  for (Index row = 0; row < from.rows(); ++row) {
    for (Index axis = 0; axis < axes.rows(); ++axis) {
      squared.row(row).array() += (axes.row(axis).array() - from(row, axis)).square();
    }
  }
  return squared;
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
  return values_.cwiseAbs2().rowwise().mean().array() - variance();
}

double Samples::variance() const {
  return has_points_ ? std::pow(rms_radius(values_), 2) : values_.cwiseAbs2().mean() / 2;
}

Samples Samples::subset(const std::vector<Id>& members) const {
  return has_points_ ? from_points(rows_of(values_, members))
                     : from_distances(values_(members, members));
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
  if (!has_points_) {
    return axes_from_distances(values_, limit);
  }
  PrincipalAxes pca = principal_axes(values_, limit);
  pca.axes = Matrix(pca.axes.topRows(filled_axes(pca.variances)));
  return pca.project(values_);
}

}  // namespace manifold
