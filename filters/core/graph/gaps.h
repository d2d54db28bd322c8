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
};

/// New edges across the gaps that sampling explains: between two components of `edges`, or ahead
/// of the end of a curve.
std::vector<Edge> edges_across_gaps(const Neighborhoods& near, const std::vector<Edge>& edges);

/// Whether `ahead` carries on a curve that ends at `end`, whose neighbours are `behind`. An edge
/// that does so at both its ends closes a loop, while a short circuit leaves its layer sideways.
bool continues_curve(const Samples& samples, const std::vector<Id>& behind, Id end, Id ahead);

}  // namespace manifold
