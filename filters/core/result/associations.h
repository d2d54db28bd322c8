#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Consecutive columns that are set against the axes as one.
struct Variable {
  Index width = 1;
  /// Whether its one column holds a number for each class, in no order.
  bool is_class = false;
};

/// A row for each variable of `values`, and a column for each of the `axes`, whose rows are the
/// same samples. Each entry rests on the samples for which both are finite. It is:
/// - for one number, Pearson's correlation;
/// - for several, the root of the share of their variance that the axis explains;
/// - for classes, the root of the share of the axis's variance that they explain, beyond chance.
/// It is NaN where either is constant, or the classes are over half as many as the samples.
Matrix associations(const Matrix& axes, const Matrix& values,
                    const std::vector<Variable>& variables);

}  // namespace manifold
