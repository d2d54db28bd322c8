#pragma once

#include "core/api/outcome.h"
#include "core/base/progress.h"
#include "core/data/input.h"
#include "core/data/options.h"

namespace manifold {

/// deform() for samples whose neighbours are the nearest ones.
Outcome deform_cloud(const Input& input, const DeformationOptions& options,
                     const Progress& progress);

}  // namespace manifold
