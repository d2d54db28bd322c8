#pragma once

#include "core/mesh/shape/simplify.h"

namespace manifold {

/// The map of a level, from a map of the next coarser one. Turns no face over.
Matrix refine_map(const SheetLevel& level, const Matrix& coarse_map);

/// Moves each vertex once, to lower the energy of its own faces. Turns no face over.
void smooth_map(const Sheet& sheet, const Lists<Id>& faces_at, Matrix& map);

}  // namespace manifold
