#pragma once

#include <cmath>
#include <random>

#include "core/base/matrix.h"

namespace manifold::map_shapes {

inline Matrix noise(Index rows, Index columns, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal;
  return Matrix::NullaryExpr(rows, columns, [&] { return normal(random); });
}

/// Points of a spiral sheet whose layers are 2 pi apart, and their places on the flat sheet.
struct Roll {
  Matrix points;
  Matrix flat;

  /// `shares` are in the unit square.
  explicit Roll(const Matrix& shares) : points(shares.rows(), 3), flat(shares.rows(), 2) {
    for (Index row = 0; row < shares.rows(); ++row) {
      const double angle = 1.5 * pi * std::sqrt(1 + 8 * shares(row, 0));
      const double height = 21 * shares(row, 1);
      points.row(row) << angle * std::cos(angle), height, angle * std::sin(angle);
      flat.row(row) << (angle * std::hypot(1, angle) + std::asinh(angle)) / 2, height;
    }
  }

  static Roll random(Index count, unsigned seed) {
    const auto to_share = [](double value) { return std::erfc(value / std::sqrt(2)) / 2; };
    return Roll(noise(count, 2, seed).unaryExpr(to_share));
  }
};

/// The RMS gap over the truth's RMS radius.
inline double relative_error(const Matrix& found, const Matrix& truth) {
  return (found - truth).norm() / (truth.rowwise() - truth.colwise().mean()).norm();
}

inline Matrix stacked(const Matrix& upper, const Matrix& lower) {
  return (Matrix(upper.rows() + lower.rows(), upper.cols()) << upper, lower).finished();
}

/// The same shape, on `width` columns.
inline Matrix widened(const Matrix& points, Index width) {
  Matrix axes = noise(points.cols(), width, 99);
  for (Index axis = 0; axis < axes.rows(); ++axis) {
    for (Index earlier = 0; earlier < axis; ++earlier) {
      axes.row(axis) -= axes.row(axis).dot(axes.row(earlier)) * axes.row(earlier);
    }
    axes.row(axis).normalize();
  }
  return points.lazyProduct(axes);
}

inline Matrix distances(const Matrix& from, const Matrix& to) {
  return Matrix::NullaryExpr(from.rows(), to.rows(), [&](Index row, Index column) {
    return (from.row(row) - to.row(column)).norm();
  });
}

}  // namespace manifold::map_shapes
