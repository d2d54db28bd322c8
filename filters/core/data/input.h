#pragma once

#include <optional>

#include "core/data/cells.h"
#include "core/data/features.h"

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
  /// The `Seam::edges` of a step with the same cells, to be cut in place of any others.
  std::optional<std::vector<Link>> kept_cuts;
  /// The rows of `features` that hold estimates in place of gaps.
  Index filled_rows = 0;
};

}  // namespace manifold
