#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/features.h"
#include "core/data/options.h"

// Finds the features that share a unit, and gives each such group its weight.
namespace manifold {

/// Consecutive features under one name.
struct NamedArray {
  std::string name;
  Index width = 1;
  bool is_coordinates = false;
};

/// Arrays that share a unit.
struct UnitGroup {
  enum class Kind {
    /// The axes of one space.
    axes,
    /// One array, or columns that state the same unit.
    quantity,
    /// Separate columns, whose names or values only suggest it.
    series
  };

  Kind kind = Kind::quantity;
  std::vector<Id> arrays;
};

/// A feature that swamps the others, though it may not be in their unit.
struct DominantFeature {
  Id array;
  Index component;
  /// Of the variance.
  double share;
};

struct Scaling {
  std::vector<UnitGroup> groups;
  /// Whether each array varies.
  std::vector<bool> varies;
  /// The factor on each array; empty if all keep their unit.
  std::vector<double> factors;
  std::optional<DominantFeature> dominant;
};

/// Rests on the finite values in `rows`. The groups of an `earlier` step of a series, which may be
/// null, are kept while the same arrays vary.
Scaling choose_scaling(const Features& features, const std::vector<Id>& rows,
                       const std::vector<NamedArray>& arrays, const Scaling* earlier = nullptr);

/// The Euclidean distance with a factor on each of some arrays, or with none.
DistanceOptions scaled_distance(const std::vector<double>& factors, const std::vector<int>& widths);

}  // namespace manifold
