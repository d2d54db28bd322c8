#pragma once

#include <vector>

#include "core/search/neighbors.h"

namespace manifold {

/// If the samples lie densely on several separate lines that run side by side, as in a scan, labels
/// stretches of the lines that are about as long as the lines are apart, in the order of their
/// first samples. One sample of each then makes an even sheet. Else returns nothing.
std::vector<Id> find_scan_stretches(const Samples& samples, const SampleSearch& search,
                                    const Neighbors& neighbors);

}  // namespace manifold
