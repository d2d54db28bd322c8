#pragma once

#include "core/options.h"
#include "core/output/embedding.h"
#include "core/samples/features.h"

namespace manifold {

/// The embedding of `rows`, frames included, interpolated from an embedding of `fitted`.
/// A row that is among the fitted ones keeps its place, and a learned projection is applied
/// exactly. The result lists no edges.
Embedding extend(const Embedding& embedding, const Features& fitted, const Features& rows,
                 const DistanceOptions& distance);

/// Coordinates for `rows` to serve as `Input::reference`, from the result for an earlier time.
/// Rows are matched by their order if that keeps neighbours together, else by their features; the
/// latter leaves NaN in all but a subset. Empty if neither can be done, as for a precomputed matrix
/// whose rows were shuffled.
Matrix reference_from(const Features& earlier, const Matrix& earlier_coordinates,
                      const Features& rows, const DistanceOptions& distance);

}  // namespace manifold
