#pragma once

#include "core/deform.h"

namespace manifold {

/// deform() for samples whose neighbours are the nearest ones.
Embedding deform_cloud(const Input& input, const DeformationOptions& options,
                       const Progress& progress);

}  // namespace manifold
