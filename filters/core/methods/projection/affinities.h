#pragma once

#include "core/graph/graph.h"

namespace manifold {

struct Affinity {
  Id to;
  double probability;
};

/// The symmetric P, row by row. It sums to 1.
using Affinities = Lists<Affinity>;

/// The effective number of neighbours of a sample.
struct Perplexity {
  double unlabelled;
  double labelled;
};

/// The chances that a sample picks another as its neighbour: Gaussian in the length of the shortest
/// path through `graph`, with a bandwidth that gives each sample its perplexity.
/// A labelled sample picks only its own class. There must be two samples or more.
Affinities geodesic_affinities(const Samples& samples, const Graph& graph, std::vector<Id> classes,
                               Perplexity perplexity);

}  // namespace manifold
