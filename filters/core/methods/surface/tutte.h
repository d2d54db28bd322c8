#pragma once

#include "core/mesh/shape/sheet.h"

namespace manifold {

/// A map with the outline on a circle of the sheet's area, and every other vertex at the mean of
/// its neighbours. It has no face turned over (Tutte, 1963), but crowds a large sheet.
Matrix tutte_map(const Sheet& sheet);

}  // namespace manifold
