#pragma once

#include "core/mesh/sheet.h"

namespace manifold {

/// Lowers the Membrane energy of a map that has no face turned over, and turns none over.
/// Runs L-BFGS on a factorisation of the stiffness, which is renewed a bounded number of times.
void relax_map(const Sheet& sheet, Matrix& map);

}  // namespace manifold
