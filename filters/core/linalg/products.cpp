#include "core/linalg/products.h"

#include "core/base/parallel.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// Whole tiles and whole panels, and few enough rows to stay in the second-level cache.
constexpr Index rows_per_task = 48;

template <class Real>
Index panels_for(Index rows) {
  return (rows + simd::panel_rows<Real> - 1) / simd::panel_rows<Real>;
}

}  // namespace

template <class Real>
PackedRows<Real>::PackedRows(const View& rows) : rows_(rows.rows()) {
  constexpr Index panel = simd::panel_rows<Real>;
  const Index depth = rows.cols();
  panels_.resize(panels_for<Real>(rows_) * depth, panel);
  for (Index first = 0; first < rows_; first += panel) {
    auto packed = panels_.middleRows(first / panel * depth, depth);
    const Index filled = std::min(panel, rows_ - first);
    packed.leftCols(filled) = rows.middleRows(first, filled).transpose();
    packed.rightCols(panel - filled).setZero();
  }
}

template <class Real>
void PackedRows<Real>::multiply(const View& left, Index count, Values& out) const {
  const Index panels = panels_for<Real>(count);
  const Index columns = panels * simd::panel_rows<Real>;
  if (out.rows() < left.rows() || out.cols() < columns) {
    out.resize(std::max(out.rows(), left.rows()), std::max(out.cols(), columns));
  }
  simd::multiply(simd::ProductJob<Real>{left.data(), left.rows(), left.outerStride(),
                                        panels_.data(), panels, left.cols(), out.data(),
                                        out.cols()});
}

template class PackedRows<float>;
template class PackedRows<double>;

Matrix row_products(const Eigen::Ref<const Matrix>& left, const Eigen::Ref<const Matrix>& right) {
  const PackedRows<double> packed(right);
  Matrix products(left.rows(), right.rows());
  // Thin products need more rows per task to outweigh its cost.
  constexpr Index terms_per_row = 4096;
  // Even the thinnest product has to read and write its row, which counts as this many terms.
  constexpr Index overhead_terms = 64;
  const Index block = rows_per_task * (1 + terms_per_row / (right.size() + overhead_terms));
  parallel_blocks(left.rows(), block, [&](Index begin, Index end) {
    Matrix part;
    packed.multiply(left.middleRows(begin, end - begin), right.rows(), part);
    products.middleRows(begin, end - begin) = part.leftCols(right.rows());
  });
  return products;
}

void add_gram(const Eigen::Ref<const Matrix>& rows, Matrix& gram) {
  const PackedRows<double> packed(rows);
  parallel_blocks(rows.rows(), rows_per_task, [&](Index begin, Index end) {
    Matrix part;
    packed.multiply(rows.middleRows(begin, end - begin), end, part);
    gram.block(begin, 0, end - begin, end) += part.leftCols(end);
  });
}

Matrix gram_of(const Eigen::Ref<const Matrix>& rows) {
  Matrix gram = Matrix::Zero(rows.rows(), rows.rows());
  add_gram(rows, gram);
  return gram.selfadjointView<Eigen::Lower>();
}

}  // namespace manifold
