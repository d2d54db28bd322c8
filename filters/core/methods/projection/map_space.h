#pragma once

#include <vector>

#include "core/linalg/products.h"

namespace manifold {

/// The maps that a method chooses from. With one row of coefficients C for each landmark, a map has
/// the weights W(C), puts the landmarks at Y = D W(C), and has the squared norm tr(C' Y). In that
/// norm, the coefficients of the gradient are dC/dY, whatever the method.
class MapSpace {
 public:
  /// MSNP and KMSNP1: D holds centred features or kernel values, and W = D' C.
  static MapSpace of_features(const Matrix& design);
  /// KMSNP2: D is the centred kernel matrix, and W = C. If the matrix is not `is_definite`, as with
  /// distances that no points have, only its leading positive part is used.
  static MapSpace of_kernel(const Matrix& kernel, bool is_definite);

  [[nodiscard]] Matrix weights(const Matrix& coefficients) const;
  [[nodiscard]] Matrix coordinates(const Matrix& coefficients) const;

 private:
  // A matrix that multiplies many thin ones, on all threads.
  class Factor {
   public:
    Factor() = default;
    explicit Factor(const Matrix& values);
    // Without values, it is the identity.
    [[nodiscard]] Matrix times(const Matrix& thin) const;

   private:
    std::vector<PackedRows<double>> blocks_;
    Index rows_ = 0;
  };

  Factor design_;
  Factor to_weights_;
  // Gives the landmarks an RMS radius of 1 in feature space, so that one penalty suits all data.
  double scale_ = 1;
};

}  // namespace manifold
