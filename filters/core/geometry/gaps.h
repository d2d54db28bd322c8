#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace manifold {

/// The samples, with their nearest neighbours at one neighbour count.
struct Neighborhoods {
  const Samples& samples;
  const SampleSearch& search;
  const Neighbors& neighbors;
  Index count;
  /// The size of a neighbourhood around each sample. A stray has that of the samples next to it.
  Vector radii;

  Neighborhoods(const Samples& all, const SampleSearch& index, const Neighbors& nearest,
                Index used);

  /// Whether `other` is among the neighbours of `sample`.
  [[nodiscard]] bool lists(Id sample, Id other) const;
};

/// New edges across the gaps that sampling may explain, between two of the `groups`, which label
/// the samples.
std::vector<Edge> edges_across_gaps(const Neighborhoods& near, const std::vector<Id>& groups);

/// Those of the `candidates` among `edges` that cross a chance gap in a curve.
std::vector<Id> along_curves(const Neighborhoods& near, const std::vector<Edge>& edges,
                             const std::vector<Id>& candidates);

}  // namespace manifold
