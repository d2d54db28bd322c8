#pragma once

#include <string_view>
#include <vector>

#include "arrays/arrays.h"
#include "core/data/features.h"
#include "input/leaves.h"

namespace manifold::support {

/// What the user chose.
struct FeatureChoice {
  /// Of a table. None means every numeric column that is not a label, bookkeeping, empty or an
  /// identifier.
  Names columns;
  /// Of a data set.
  Names point_arrays;
  bool use_coordinates = true;
  /// Further columns that are no default features.
  Names labels;
  /// Whether the columns are distances, one of which may well count up as an index does.
  bool are_distances = false;
};

/// The features of some rows: numeric arrays of equal length, each contiguous in memory.
using Block = Arrays;

struct SelectedFeatures {
  /// Whether the first array of each block is the coordinates.
  bool has_coordinates = false;
  /// The names of the other arrays.
  Names names;
  /// One for each leaf. The arrays are the input's own, unless they had to be converted.
  std::vector<Block> blocks;
  /// The columns that were left out because they are identifiers.
  Names identifiers;
  Names warnings;

  /// `names`, after that of the coordinates if they are features.
  [[nodiscard]] Names all_names() const;
};

/// Finds the same features in every leaf of every rank, or throws and names what is missing.
/// Collective.
SelectedFeatures select_features(const std::vector<Leaf>& leaves, const FeatureChoice& choice);

/// The blocks must outlive the view. The `hidden` rows read as NaN.
Features view_of(const std::vector<Block>& blocks, std::vector<Id> hidden = {});

/// A number that is equal for equal texts, and NaN for a gap.
double category_of(std::string_view text);

/// One number for each sample, from the array `name`. Equal texts get equal numbers, and a gap is
/// NaN. Empty if `name` is. Throws InputError if the array is missing or has several components.
Vector read_marks(const std::vector<Leaf>& leaves, const std::string& name);

}  // namespace manifold::support
