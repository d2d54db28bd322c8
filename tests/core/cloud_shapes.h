#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <string>

#include "core/api/deform.h"
#include "core/linalg/pca.h"
#include "map_shapes.h"
#include "support.h"

// Seeded point clouds, and the scores of their embeddings.
namespace manifold::cloud_shapes {

using map_shapes::distances;
using map_shapes::noise;
using map_shapes::relative_error;
using map_shapes::stacked;
using map_shapes::widened;

/// The shape error of a clean sheet that came out right.
constexpr double accurate = 0.01;

/// Random points, even in a box with a corner at the origin.
inline Matrix box(Index count, const std::vector<double>& sides, unsigned seed) {
  std::mt19937 random(seed);
  Matrix points(count, size_of(sides));
  for (Index entry = 0; entry < points.size(); ++entry) {
    points.data()[entry] = std::uniform_real_distribution(0.0, sides[entry % sides.size()])(random);
  }
  return points;
}

/// Row after row, from the origin to (length, width).
inline Matrix lattice(Index columns, Index rows, double length, double width) {
  Matrix points(columns * rows, 2);
  points.col(0) = Vector::LinSpaced(columns, 0, length).replicate(rows, 1);
  for (Index row = 0; row < rows; ++row) {
    points.col(1).segment(row * columns, columns).setConstant(width * row / (rows - 1));
  }
  return points;
}

/// The points whose first and last coordinates pass keep(u, v).
template <class Keep>
Matrix where(const Matrix& flat, const Keep& keep) {
  std::vector<Index> kept;
  for (Index row = 0; row < flat.rows(); ++row) {
    if (keep(flat(row, 0), flat(row, flat.cols() - 1))) {
      kept.push_back(row);
    }
  }
  return flat(kept, Eigen::indexing::all);
}

/// The images under chart(u, v), which returns an array, of the first and last coordinates.
template <class Chart>
Matrix mapped(const Matrix& flat, const Chart& chart) {
  Matrix points(flat.rows(), size_of(chart(0.0, 0.0)));
  for (Index row = 0; row < flat.rows(); ++row) {
    const auto point = chart(flat(row, 0), flat(row, flat.cols() - 1));
    std::copy(point.begin(), point.end(), &points(row, 0));
  }
  return points;
}

/// Winds the first axis, without stretching it, on the involute of the unit circle. Its layers are
/// 2 pi apart, and a length of 60 makes a turn and a quarter. Adds a column.
inline Matrix rolled(const Matrix& flat) {
  Matrix points(flat.rows(), flat.cols() + 1);
  points.leftCols(2) = mapped(flat, [](double u, double /*v*/) {
    const double angle = std::sqrt(2 * u + 16);
    return std::array{std::cos(angle) + angle * std::sin(angle),
                      std::sin(angle) - angle * std::cos(angle)};
  });
  points.rightCols(flat.cols() - 1) = flat.rightCols(flat.cols() - 1);
  return points;
}

inline Matrix sheet(Index count, unsigned seed) { return box(count, {60, 20}, seed); }

inline Matrix centred(const Matrix& points) { return points.rowwise() - points.colwise().mean(); }

inline double radius_of(const Matrix& points) {
  return centred(points).norm() / std::sqrt(points.rows());
}

inline double largest_gap(const Matrix& first, const Matrix& second) {
  return (first - second).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

/// The relative error of the first rows of `found` after the best rigid motion, with no rescaling.
inline double shape_error(const Matrix& found, const Matrix& truth) {
  const Matrix from = centred(found.topRows(truth.rows()));
  const Matrix to = centred(truth);
  return relative_error(from.lazyProduct(nearest_rotation(from.transpose().lazyProduct(to))), to);
}

inline DeformationOptions with_dimension(int dimension) {
  DeformationOptions options;
  options.output_dimension = dimension;
  return options;
}

inline Outcome embed(const Matrix& points, const DeformationOptions& options = {},
                     const Progress& progress = {}) {
  return deform({Features(points), {}, {}, {}, {}}, options, progress);
}

/// Expects default settings to find the dimension and the shape of `truth`, in the first rows.
inline void expect_flattened(const Matrix& points, const Matrix& truth, double limit = accurate) {
  const Outcome result = embed(points);
  EXPECT_EQ(result.dimension.estimate, truth.cols());
  EXPECT_TRUE(result.dimension.is_low);
  EXPECT_TRUE(result.converged);
  EXPECT_TRUE(result.coordinates.allFinite());
  EXPECT_LT(shape_error(result.coordinates, truth), limit);
}

template <class Error = InputError, class Work>
void expect_error(const Work& work, const std::string& words) {
  try {
    work();
    ADD_FAILURE() << "No error with: " << words;
  } catch (const Error& error) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error.what());
  }
}

inline bool warns_of(const Outcome& result, const std::string& words) {
  return std::any_of(result.warnings.begin(), result.warnings.end(), [&](const Warning& warning) {
    return warning.text().find(words) != std::string::npos;
  });
}

/// The other rows, the nearest to `row` first.
inline std::vector<Id> by_distance(const Matrix& points, Index row) {
  const Vector squared = (points.rowwise() - points.row(row)).rowwise().squaredNorm();
  std::vector<Id> others(points.rows());
  std::iota(others.begin(), others.end(), 0);
  others.erase(others.begin() + row);
  std::stable_sort(others.begin(), others.end(),
                   [&](Id first, Id second) { return squared[first] < squared[second]; });
  return others;
}

}  // namespace manifold::cloud_shapes
