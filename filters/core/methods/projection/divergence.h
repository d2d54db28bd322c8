#pragma once

#include "core/methods/projection/affinities.h"

namespace manifold {

struct Divergence {
  /// KL(P || Q), less the entropy of P, which no map changes.
  double cost = 0;
  /// With respect to the coordinates.
  Matrix gradient;
};

/// Q is proportional to 1 / (1 + |y_i - y_j|^2) over all pairs.
Divergence divergence_at(const Affinities& affinities, const Matrix& coordinates);

}  // namespace manifold
