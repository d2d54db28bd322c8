#pragma once

#include "core/mesh/sheet.h"

namespace manifold {

/// Lowers the Membrane energy of a map that has no face turned over, and turns none over.
/// Runs L-BFGS on a factorisation of the stiffness, which is renewed up to `rounds` times.
void relax_map(const Sheet& sheet, Index rounds, Matrix& map);

}  // namespace manifold
