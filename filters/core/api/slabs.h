#pragma once

#include <optional>

#include "core/api/assemble.h"
#include "core/data/input.h"
#include "core/mesh/prepare.h"

namespace manifold {

/// If a solid or a closed skin is a thin sheet, lays its middle surface flat, with each point at
/// its height. `points` are the normalised rows of the input, and `mesh` is made of them.
std::optional<Outcome> flatten_slab(const Input& input, const Matrix& points, const Mesh& mesh,
                                    const std::vector<Triangle>& skin, Presentation presentation,
                                    DeformationOptions options, const Progress& progress);

}  // namespace manifold
