#pragma once

#include "arrays/wide_columns.h"
#include "input/samples.h"

namespace manifold::support {

/// The input's own values, with one tuple for each row of the Embedding table.
struct InputColumns {
  /// Null for tables.
  Array coordinates;
  /// The arrays that every leaf of every rank has. Features are there as numbers.
  Arrays arrays;
};

/// The arrays of a single leaf are shared, not copied. Collective.
InputColumns input_columns(const RankInput& samples, RowHome home);

}  // namespace manifold::support
