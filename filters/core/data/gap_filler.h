#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/data/input.h"
#include "core/data/options.h"

namespace manifold {

/// Guesses the empty cells (NaN) of a row from its other features, by probabilistic PCA (Tipping
/// and Bishop, 1999). A row's guess does not depend on the rows that come with it.
class GapFiller {
 public:
  /// Learns from `fitted`, which may have gaps itself.
  GapFiller(const Features& fitted, const Progress& progress);

  /// A view of `rows` with the gaps filled wherever the known features
  /// leave little doubt. Other rows, and those with an infinite value, stay as they are.
  [[nodiscard]] Features filled(const Features& rows) const;

  /// The features of which no fitted row has a value. They are filled with 0.
  [[nodiscard]] const std::vector<Id>& empty_columns() const { return empty_columns_; }

 private:
  void learn_axes(const Matrix& values);
  /// Fills a standardised row, and returns the expected squared error over the total variance.
  double fill(Eigen::Ref<RowVector> row, const std::vector<Id>& gaps) const;

  RowVector mean_;
  RowVector deviation_;
  std::vector<Id> empty_columns_;
  // These describe the standardised values.
  RowVector offset_;
  // A row for each feature. The scores on these have unit variance.
  Matrix loadings_;
  Matrix products_;
  double noise_ = 1;
};

/// Whether some rows lack a feature, and there are enough features to guess it from.
bool may_fill_gaps(const Features& rows, const DistanceOptions& distance);

/// `input` with the gaps filled that its own rows allow.
Input without_gaps(Input input, const DistanceOptions& distance, const Progress& progress);

}  // namespace manifold
