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

/// The same in linear time, as a sample picks only among those that paths reach. One that has edges
/// in `within_classes`, which may be empty, follows those instead. Each must have an edge in
/// `graph`.
Affinities local_affinities(const Graph& graph, const Graph& within_classes, double perplexity);

/// How many others a sample picks there, at most.
Index local_pick_count(double perplexity, Index samples);

/// 1 if paths of a few edges are about as long as the distance between their ends, as on a densely
/// sampled manifold. It falls to 0 as they get longer, as on many dimensions.
double path_straightness(const Samples& samples, const Graph& graph);

/// The sums of P between groups of samples, and within each.
Affinities between_groups(const Affinities& affinities, const std::vector<Id>& group_of);

Vector row_sums(const Affinities& affinities);

}  // namespace manifold
