#pragma once

#include "core/mesh/shape/sheet.h"

namespace manifold {

/// Lowers the Membrane energy of a map that has no face turned over, and turns none over.
/// Runs L-BFGS on a factorisation of the stiffness, which is renewed up to `rounds` times.
/// Returns whether the map has settled.
bool relax_map(const Sheet& sheet, Index rounds, Matrix& map);

}  // namespace manifold
