#pragma once

#include <vector>

#include "core/search/neighbors.h"

namespace manifold {

/// The median distance between two samples.
double typical_distance(const Samples& samples);

/// Labels the clumps of near duplicates, in the order of their first samples; any other sample is
/// a clump of its own. Empty if clumps use up too few neighbours to matter.
std::vector<Id> find_clumps(const Samples& samples, const Neighbors& neighbors);

}  // namespace manifold
