#pragma once

#include "core/output/embedding.h"
#include "core/samples/features.h"

namespace manifold {

/// Each of some new points as an affine combination of fitted ones, the nearest first.
struct Interpolation {
  /// `no_id` in the first column marks a point that cannot be placed.
  IdMatrix anchors;
  /// The weights of the changes from the first anchor to each other one.
  FloatMatrix weights;

  /// The values at the new points, from those at the fitted ones.
  [[nodiscard]] Matrix apply(const Matrix& fitted_values) const;
  [[nodiscard]] Matrix apply(const Features& fitted) const;
  [[nodiscard]] std::vector<Id> nearest() const;
  /// The `count` fitted points themselves, followed by the new ones.
  [[nodiscard]] Interpolation after_fitted(Index count) const;
};

/// Places `queries` among `points`, whose embedding is `coordinates`. Near points that the
/// embedding sets far apart, such as those of another layer, are not mixed.
Interpolation interpolate(const Matrix& points, const Matrix& coordinates, const Matrix& queries);

/// The embedding of the new points, frames included. Its edges are those of the fitted points.
Embedding interpolated(const Embedding& fitted, Interpolation interpolation);

}  // namespace manifold
