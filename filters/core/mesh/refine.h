#pragma once

#include "core/mesh/simplify.h"

namespace manifold {

/// The map of a level, from a map of the next coarser one. Turns no face over.
Matrix refine_map(const SheetLevel& level, const Matrix& coarse_map);

}  // namespace manifold
