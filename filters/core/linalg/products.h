#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// The rows of a matrix, arranged for taking their dot products with many other rows. A product
/// does not depend on which other rows come with it.
template <class Real>
class PackedRows {
 public:
  using Values = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  using View = Eigen::Ref<const Values>;

  PackedRows() = default;
  explicit PackedRows(const View& rows);

  [[nodiscard]] Index rows() const { return rows_; }

  /// out(i, j) = left.row(i) . row j, for j below `count`, on the calling thread. `out` grows if
  /// it is too small, and its other entries are not defined.
  void multiply(const View& left, Index count, Values& out) const;

 private:
  Values panels_;
  Index rows_ = 0;
};

/// left * right.transpose(), on all threads.
Matrix row_products(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right);

/// Adds rows * rows.transpose() to the lower triangle of `gram`, on all threads.
void add_gram(const Eigen::Ref<const Matrix>& rows, Matrix& gram);

/// rows * rows.transpose(), on all threads.
Matrix gram_of(const Eigen::Ref<const Matrix>& rows);

}  // namespace manifold
