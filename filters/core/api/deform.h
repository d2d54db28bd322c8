#pragma once

#include "core/api/outcome.h"
#include "core/base/progress.h"
#include "core/data/input.h"
#include "core/data/options.h"

namespace manifold {

/// Flattens the input (Zhuang and Mastorakis, Symmetry 15(11):1995, 2023).
/// Throws InputError, SolverError or Aborted.
Outcome deform(const Input& input, const DeformationOptions& options,
               const Progress& progress = {});

}  // namespace manifold
