#pragma once

#include <vector>

#include "core/data/samples.h"

namespace manifold {

/// A ball that holds nearly all samples. Far outliers, such as fill values, do not change it.
struct Bulk {
  /// Beyond the tail of any ordinary spread, in radii.
  static constexpr double far = 10;
  /// Centred or turned together with a sample this far, the others would lose their digits.
  static constexpr double absurd = 1e6;

  explicit Bulk(const Samples& all);

  /// Those of `some` that lie within so many radii.
  [[nodiscard]] std::vector<Id> within(double radii, std::vector<Id> some) const;

  const Samples& samples;
  Id centre = 0;
  double radius;
};

}  // namespace manifold
