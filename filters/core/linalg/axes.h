#pragma once

#include "core/linalg/pca.h"

namespace manifold {

/// Turns centred coordinates so that each axis has its longer tail on the positive side or, if it
/// is symmetric, its first clearly off-centre row on the negative side.
void fix_axis_signs(Matrix& coordinates);

/// Centres coordinates and turns them onto their principal axes, with fixed signs. Where variances
/// tie, a square or a cube comes out upright. Mirroring can be forbidden for two columns.
Matrix on_principal_axes(const Matrix& coordinates, Mirroring mirroring = Mirroring::allowed);

}  // namespace manifold
