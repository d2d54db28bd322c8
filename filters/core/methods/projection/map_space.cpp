#include "core/methods/projection/map_space.h"

#include "core/base/parallel.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

constexpr Index rows_per_block = 128;

double scale_for(double trace, Index count) {
  return trace > 0 ? static_cast<double>(count) / trace : 0;
}

}  // namespace

MapSpace::Factor::Factor(const Matrix& values)
    : blocks_((values.rows() + rows_per_block - 1) / rows_per_block), rows_(values.rows()) {
  parallel_blocks(rows_, rows_per_block, [&](Index begin, Index end) {
    blocks_[begin / rows_per_block] = PackedRows<double>(values.middleRows(begin, end - begin));
  });
}

Matrix MapSpace::Factor::times(const Matrix& thin) const {
  if (blocks_.empty()) {
    return thin;
  }
  const Matrix columns = thin.transpose();
  Matrix product(rows_, thin.cols());
  parallel_blocks(rows_, rows_per_block, [&](Index begin, Index end) {
    Matrix part;
    blocks_[begin / rows_per_block].multiply(columns, end - begin, part);
    product.middleRows(begin, end - begin) = part.leftCols(end - begin).transpose();
  });
  return product;
}

MapSpace MapSpace::of_features(const Matrix& design) {
  MapSpace space;
  space.design_ = Factor(design);
  space.to_weights_ = Factor(design.transpose());
  space.scale_ = scale_for(design.squaredNorm(), design.rows());
  return space;
}

MapSpace MapSpace::of_kernel(const Matrix& kernel, bool is_definite) {
  MapSpace space;
  if (is_definite) {
    space.design_ = Factor(kernel);
    space.scale_ = scale_for(kernel.trace(), kernel.rows());
    return space;
  }
  // The penalty leaves little weight on further axes.
  constexpr Index enough_axes = 200;
  const Spectrum spectrum = leading_spectrum(kernel, enough_axes);
  const Index positive = std::max<Index>(1, (spectrum.values.array() > 0).count());
  const Matrix axes = spectrum.vectors.topRows(positive).transpose();
  const Vector values = spectrum.values.head(positive).cwiseMax(0);
  space.design_ = Factor(gram_of(axes * values.cwiseSqrt().asDiagonal()));
  space.to_weights_ = Factor(gram_of(axes));
  space.scale_ = scale_for(values.sum(), kernel.rows());
  return space;
}

Matrix MapSpace::weights(const Matrix& coefficients) const {
  return scale_ * to_weights_.times(coefficients);
}

Matrix MapSpace::coordinates(const Matrix& coefficients) const {
  return design_.times(weights(coefficients));
}

}  // namespace manifold
