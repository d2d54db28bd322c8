#include "core/linalg/slopes.h"

namespace manifold {

Matrix slope_weights(const Matrix& offsets) {
  if (offsets.cols() <= offsets.rows()) {
    return filtered_solve<Matrix, Matrix>(offsets.transpose() * offsets, offsets.transpose())
        .transpose();
  }
  return filtered_solve<Matrix>(offsets * offsets.transpose(), offsets);
}

}  // namespace manifold
