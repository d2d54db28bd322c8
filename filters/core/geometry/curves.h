#pragma once

#include <vector>

#include "core/search/neighbors.h"

namespace manifold {

/// Whether the neighbours of `end` are strung out in line with `ahead`. That holds at both ends of
/// an edge along a curve, while a short circuit leaves its layer sideways.
bool is_in_line(const Samples& samples, Span<const Id> neighbors, Id end, Id ahead);

/// The widest gap that chance would leave in a curve which is sampled like the stretch behind
/// `end`. `surroundings` are the samples around `end`, the nearest first, and `ahead` is one on the
/// other side.
double widest_chance_gap(const Samples& samples, Span<const Id> surroundings, Id end, Id ahead);

}  // namespace manifold
