#pragma once

#include "core/methods/springs/field.h"

namespace manifold {

/// The Gauss-Newton move of symmetric springs on a connected graph, under `forces`. The Laplacian
/// resists turning an edge as much as stretching it, so under it a long strip takes hundreds of
/// steps to lose a slight bend; this takes a few, at the price of a factorisation each.
Matrix gauss_newton_move(const Lists<Spring>& springs, const Matrix& positions, Matrix forces);

}  // namespace manifold
