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
  GapFiller(const Features& fitted, const DistanceOptions& distance, const Progress& progress);

  /// A view of `rows` with the gaps filled wherever the known features leave little doubt, by the
  /// features' weights in the distance. Other rows, and those with an infinite value, stay as they
  /// are. Rows that were given a place before are filled whatever the doubt.
  enum class Rows { fresh, placed };
  [[nodiscard]] Features filled(const Features& rows, Rows kind = Rows::fresh) const;

  /// The features of which no fitted row has a value. They read as 0 in every row.
  [[nodiscard]] const std::vector<Id>& empty_columns() const { return empty_columns_; }

 private:
  void learn_axes(const Matrix& values);
  /// Fills a standardised row, and returns the expected squared error over the total variance.
  double fill(Eigen::Ref<RowVector> row, const std::vector<Id>& gaps) const;
  [[nodiscard]] RowVector standardised(const RowVector& row) const;

  RowVector mean_;
  RowVector deviation_;
  // Their shares of the variance, as the distance sees them.
  RowVector shares_;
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
