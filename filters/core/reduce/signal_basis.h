#pragma once

#include <optional>

#include "core/base/progress.h"
#include "core/data/features.h"
#include "core/data/options.h"

namespace manifold {

/// Features without their white noise: a row is `mean` plus its scores times `patterns`.
struct SignalBasis {
  /// A row for each row of the features; NaN if that has a missing one.
  Matrix scores;
  /// A column for each score, and a row for each feature.
  Matrix patterns;
  RowVector mean;

  [[nodiscard]] Matrix features_of(const Matrix& some_scores) const;
};

/// Nothing unless the features have principal axes that hold only noise.
std::optional<SignalBasis> signal_basis(const Features& features, DistanceOptions distance,
                                        const Progress& progress);

}  // namespace manifold
