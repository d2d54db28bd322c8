#pragma once

#include "support/samples.h"

namespace manifold::support {

/// The input's own values, with one tuple for each sample of this rank.
struct InputColumns {
  /// Null for tables.
  Array coordinates;
  /// The arrays that every leaf of every rank has. Features are there as numbers.
  Arrays arrays;
};

/// The arrays of a single leaf are shared, not copied. Collective.
InputColumns input_columns(const Samples& samples);

}  // namespace manifold::support
