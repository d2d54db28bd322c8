#pragma once

#include "core/base/progress.h"
#include "core/input.h"
#include "core/options.h"
#include "core/output/embedding.h"

namespace manifold {

/// deform() for points whose cells define the neighbours.
Embedding deform_mesh(const Input& input, const DeformationOptions& options,
                      const Progress& progress);

}  // namespace manifold
