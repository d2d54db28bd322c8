#pragma once

#include "core/base/progress.h"
#include "core/input.h"
#include "core/options.h"
#include "core/output/embedding.h"

namespace manifold {

/// Flattens the input (Zhuang and Mastorakis, Symmetry 15(11):1995, 2023).
/// Throws InputError, SolverError or Aborted.
Embedding deform(const Input& input, const DeformationOptions& options,
                 const Progress& progress = {});

}  // namespace manifold
