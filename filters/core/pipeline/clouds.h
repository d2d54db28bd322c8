#pragma once

#include "core/base/progress.h"
#include "core/input.h"
#include "core/options.h"
#include "core/output/embedding.h"

namespace manifold {

/// deform() for samples whose neighbours are the nearest ones.
Embedding deform_cloud(const Input& input, const DeformationOptions& options,
                       const Progress& progress);

}  // namespace manifold
