#pragma once

#include "core/mesh/sheet.h"

namespace manifold {

/// Lowers the Membrane energy of a map that has no face turned over, and turns none over.
/// Stops when a step would gain less than `tolerance` of the energy, or after `most_steps`.
void relax_map(const Sheet& sheet, double tolerance, int most_steps, Matrix& map);

}  // namespace manifold
