#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/data/normalization.h"
#include "core/data/options.h"
#include "core/data/samples.h"

namespace manifold {

/// The distinct usable rows of the input.
struct GatheredSamples {
  /// Narrow samples come in an order that keeps near ones near in memory.
  Samples samples;
  /// `no_id` for a row with a missing feature. Equal rows share a sample.
  std::vector<Id> sample_of_row;
  /// How rows became samples; its `unit` turns their lengths into the input's.
  Normalization normalization;
};

/// Throws InputError if there is no feature or no usable row, if the work cannot fit in memory, or
/// if a precomputed matrix is not one of distances.
GatheredSamples gather_samples(const Features& features, const DistanceOptions& distance,
                               const Progress& progress);

/// The graph's edges are counted in 32 bits.
constexpr Index row_limit = 100'000'000;

/// About the memory that an embedding of so many rows takes.
double embedding_bytes(Index rows, Index width);

/// Throws InputError for features that are too many to embed, before anything is allocated.
void require_workable_size(const Features& features);

}  // namespace manifold
