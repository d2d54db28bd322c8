#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <vector>

namespace manifold {

using Index = Eigen::Index;

/// Names a row, sample or vertex in the large tables, where 64 bits would double the memory.
using Id = std::int32_t;
constexpr Id no_id = -1;

/// One row per sample.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using IdMatrix = Eigen::Matrix<Id, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;
using RowVector = Eigen::RowVectorXd;

constexpr double pi = 3.141592653589793;

using Link = std::array<Id, 2>;

template <class Container>
Index size_of(const Container& container) {
  return static_cast<Index>(container.size());
}

/// All entries as one vector, on which Eigen is fast however short the rows are.
inline Eigen::Map<Vector> entries_of(Matrix& values) { return {values.data(), values.size()}; }
inline Eigen::Map<const Vector> entries_of(const Matrix& values) {
  return {values.data(), values.size()};
}

inline double root_mean_square(const Vector& values) {
  return values.norm() / std::sqrt(static_cast<double>(values.size()));
}

}  // namespace manifold
