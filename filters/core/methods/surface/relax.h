#pragma once

#include <functional>

#include "core/mesh/shape/sheet.h"

namespace manifold {

/// Lowers the Membrane energy of a map that has no face turned over, and turns none over.
/// Runs L-BFGS on a factorisation of the stiffness, which is renewed up to `rounds` times.
/// Returns whether the map has settled.
bool relax_map(const Sheet& sheet, Index rounds, Matrix& map);

/// Relaxes a settled map again, with springs against overlap. `surface` is the sheet's. The map
/// changes only to one that overlaps less, and whose `harm` is below 1.
void push_apart(const Sheet& sheet, const Surface& surface,
                const std::function<double(const Matrix&)>& harm, Matrix& map);

}  // namespace manifold
