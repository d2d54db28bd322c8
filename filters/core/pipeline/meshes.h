#pragma once

#include "core/deform.h"

namespace manifold {

/// deform() for points whose cells define the neighbours.
Embedding deform_mesh(const Input& input, const DeformationOptions& options,
                      const Progress& progress);

}  // namespace manifold
