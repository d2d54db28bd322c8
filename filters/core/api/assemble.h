#pragma once

#include <vector>

#include "core/api/outcome.h"
#include "core/data/normalization.h"

namespace manifold {

/// How the fits are to be presented.
struct Presentation {
  /// The one that made the samples.
  Normalization normalization;
  /// 0 uses the estimate.
  int output_dimension = 0;
  int maximum_iterations = 0;
  /// Empty, or coordinates for each sample, NaN where unknown, that each fit is turned to face.
  Matrix reference;
};

/// The embedding of the samples, one row each, in the input's units. `dropped` are shown beside
/// the fits' edges.
/// Throws SolverError if a coordinate is not finite.
Outcome assemble(const Samples& samples, std::vector<Fit> fits, const std::vector<Edge>& dropped,
                 const Presentation& presentation);

}  // namespace manifold
