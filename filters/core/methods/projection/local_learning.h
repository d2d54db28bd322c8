#pragma once

#include "core/methods/projection/affinities.h"
#include "core/methods/projection/learning.h"

namespace manifold {

/// Throws InputError if a map of so many samples cannot fit in memory.
void require_local_memory(Index samples, const ProjectionOptions& options);

/// Joins each sample to its `count` nearest, or to all if they are fewer. There must be two.
Graph nearest_graph(const Samples& samples, Index count, const Progress& progress);

/// The default, from the straightness of the paths.
double local_perplexity(Index samples, double straightness);

/// P with labels: a labelled sample picks from its own class, along edges to its `count` nearest
/// there.
Affinities class_affinities(const Samples& samples, const Graph& graph, Index count,
                            const std::vector<Id>& classes, double perplexity,
                            const Progress& progress);

/// The map of the local kernel, for which every sample is a landmark.
Learned learn_local_map(const Samples& samples, const Graph& graph, const Affinities& affinities,
                        Index dimension, int iterations, const Progress& progress);

}  // namespace manifold
