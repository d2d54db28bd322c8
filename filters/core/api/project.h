#pragma once

#include "core/api/outcome.h"
#include "core/base/progress.h"
#include "core/data/input.h"
#include "core/methods/projection/options.h"
#include "core/methods/projection/projection.h"

namespace manifold {

/// Learns a map under which geodesic neighbours stay neighbours (Wu, Sun and Yang, Neurocomputing,
/// 2011, and its kernel forms); docs/projection.md has the equations. `labels` is empty, or has
/// each row's class, or NaN. The result's `projection` gives its coordinates. Cells are not used.
/// With two classes or more, the result has a `recognition`.
/// Throws InputError, SolverError or Aborted.
Outcome project(const Input& input, const Vector& labels, const ProjectionOptions& options,
                const Progress& progress = {});

}  // namespace manifold
