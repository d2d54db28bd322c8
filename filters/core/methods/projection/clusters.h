#pragma once

#include <vector>

#include "core/methods/projection/affinities.h"

namespace manifold {

/// The cluster of each sample. Groups merge, the most densely tied first, unless the tie between
/// two is far weaker than those that hold each of them together. `straightness` is that of the
/// paths.
std::vector<Id> find_clusters(const Affinities& affinities, double straightness);

/// Numbers the labels that occur from 0, the most frequent first. `no_id` stays.
std::vector<Id> numbered_by_size(std::vector<Id> labels);

}  // namespace manifold
