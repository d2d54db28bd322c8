#pragma once

#include "core/api/outcome.h"
#include "core/base/progress.h"
#include "core/data/input.h"
#include "core/data/options.h"

namespace manifold {

/// deform() for points whose cells define the neighbours.
Outcome deform_mesh(const Input& input, const DeformationOptions& options,
                    const Progress& progress);

}  // namespace manifold
