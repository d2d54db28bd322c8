#pragma once

#include "core/methods/projection/projection.h"

namespace manifold {

/// Projection::apply for the local kernel: a row goes to a weighted mean of the places of its
/// nearest landmarks, and a landmark to its own place. docs/projection.md has the weights.
Matrix apply_local_kernel(const Projection& projection, const Features& fitted,
                          const Features& rows, const Progress& progress);

}  // namespace manifold
