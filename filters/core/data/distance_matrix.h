#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/data/normalization.h"

namespace manifold {

/// Round-off can leave a distance of 0 negative, by this share of the largest distance.
constexpr double negative_round_off = 1e-6;

struct GivenDistances {
  /// The rows of which any distance is known.
  std::vector<Id> rows;
  /// Between those rows: symmetric, and in multiples of `unit`, and with the unknown ones
  /// estimated.
  Matrix distances;
  double unit = 1;
};

/// Reads features that are a distance matrix. Throws InputError, naming the entry, if they are not.
GivenDistances read_distance_matrix(const Features& features);

/// The same matrix with its unknown entries estimated, for a map that reads the rows themselves.
Features with_all_distances(const Features& features);

/// The distances between very wide rows, from one pass over them and without a copy.
Matrix distances_between(const NormalizedRows& rows, const Progress& progress);

}  // namespace manifold
