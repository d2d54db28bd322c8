#pragma once

#include <type_traits>

#include "core/base/matrix.h"

namespace manifold {

/// Calls work(std::integral_constant<int, W>), where W is `width` for the common narrow rows, so
/// that their loops unroll, and Eigen::Dynamic otherwise.
template <int Width = 1, class Work>
void with_fixed_width(Index width, const Work& work) {
  constexpr int widest = 6;
  if constexpr (Width > widest) {
    work(std::integral_constant<int, Eigen::Dynamic>());
  } else if (width == Width) {
    work(std::integral_constant<int, Width>());
  } else {
    with_fixed_width<Width + 1>(width, work);
  }
}

template <int Width>
using Row = Eigen::Matrix<double, 1, Width>;

template <int Width>
Eigen::Map<const Row<Width>> row_at(const Matrix& matrix, Index row) {
  return {matrix.data() + row * matrix.cols(), matrix.cols()};
}

template <int Width>
Eigen::Map<Row<Width>> row_at(Matrix& matrix, Index row) {
  return {matrix.data() + row * matrix.cols(), matrix.cols()};
}

}  // namespace manifold
