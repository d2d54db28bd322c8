#pragma once

#include "core/base/progress.h"
#include "core/mesh/cells.h"
#include "core/options.h"
#include "core/output/embedding.h"
#include "core/samples/features.h"

namespace manifold {

struct Input {
  Features features;
  /// If not empty, the features are three coordinates and these cells define the neighbours.
  Cells cells;
  /// Empty, or one value per row: a seam prefers high values, and follows a marked path.
  Vector seam_guide;
  /// Empty, or coordinates for each row (NaN where unknown) that the result is turned to face,
  /// in place of its principal axes. Keeps the steps of a time series steady.
  Matrix reference;
};

/// Flattens the input (Zhuang and Mastorakis, Symmetry 15(11):1995, 2023).
/// Throws InputError, SolverError or Aborted.
Embedding deform(const Input& input, const DeformationOptions& options,
                 const Progress& progress = {});

}  // namespace manifold
