#pragma once

#include "core/output/embedding.h"
#include "core/samples/samples.h"

namespace manifold {

/// Trustworthiness and continuity (Venna and Kaski, 2001) for 10 neighbours, or just under half of
/// the samples if they are fewer. Exact up to 1,000 samples; beyond that, from a subset, at a cost
/// that does not grow. Leaves the strain at 0.
Quality measure_quality(const Samples& samples, const Matrix& coordinates);

}  // namespace manifold
