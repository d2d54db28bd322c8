#include "core/samples/samples.h"

#include <cmath>
#include <utility>

#include "core/analysis/pca.h"
#include "core/base/fixed_width.h"
#include "core/base/products.h"
#include "core/base/simd.h"
#include "core/base/subset.h"

namespace manifold {
namespace {

// Below this width, a plain loop beats a call to a vector kernel.
constexpr Index kernel_width = 16;

// An axis with less of the first one's variance holds only round-off, that of float32 included.
constexpr double empty_axis_share = 1e-12;

Index filled_axes(const Vector& variances) {
  return std::max<Index>(1, (variances.array() > empty_axis_share * variances[0]).count());
}

// Classical scaling: the eigenvectors of the doubly centred squared distances.
Matrix axes_from_distances(const Matrix& distances, Index limit) {
  Matrix gram = -0.5 * distances.cwiseAbs2();
  gram.rowwise() -= RowVector(gram.colwise().mean());
  gram.colwise() -= Vector(gram.rowwise().mean());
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

Matrix Samples::squared_distances(const std::vector<Id>& some) const {
  const Matrix chosen = rows_of(values_, some);
  if (!has_points_) {
    return chosen.cwiseAbs2();
  }
  if (values_.cols() >= kernel_width) {
    Matrix squared = -2 * row_products(values_, chosen).transpose();
    squared.colwise() += Vector(chosen.rowwise().squaredNorm());
    squared.rowwise() += RowVector(values_.rowwise().squaredNorm().transpose());
    return squared.cwiseMax(0);
  }
  Matrix squared(chosen.rows(), count());
  with_fixed_width(values_.cols(), [&](auto width) {
    const auto fill = [&](Index row) {
      const Row<width> from = row_at<width>(chosen, row);
      for (Index other = 0; other < count(); ++other) {
        squared(row, other) = (from - row_at<width>(values_, other)).squaredNorm();
      }
    };
    parallel_each(chosen.rows(), fill, 1 + light_block / count());
  });
  return squared;
}

Samples Samples::subset(const std::vector<Id>& members) const {
  return has_points_ ? from_points(rows_of(values_, members))
                     : from_distances(values_(members, members));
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
