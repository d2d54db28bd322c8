#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/data/normalization.h"
#include "core/methods/projection/kernel.h"

namespace manifold {

/// A learned map: y = f(x) weights + bias. With landmarks, f gives the kernel values at them;
/// without, the normalised features.
struct Projection {
  Normalization normalization;
  /// Rows of the fitted features.
  std::vector<Id> landmarks;
  Kernel kernel;
  Matrix weights;
  RowVector bias;
  /// For the local kernel, whose weights are the landmarks' places: the unit of the Cauchy weights.
  double cauchy_scale = 1;

  [[nodiscard]] bool is_local() const { return kernel.type == KernelType::local; }
  /// Throws InputError unless all landmarks are `usable`.
  void require_landmarks(Index usable) const;

  /// The coordinates of `rows`, NaN where a feature is missing. Those of a row do not depend on
  /// the other rows.
  [[nodiscard]] Matrix apply(const Features& fitted, const Features& rows,
                             const Progress& progress = {}) const;
};

}  // namespace manifold
