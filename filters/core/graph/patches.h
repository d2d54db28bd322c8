#pragma once

#include <vector>

#include "core/base/subset.h"
#include "core/graph/graph.h"

namespace manifold {

/// A connected graph's nodes in small connected groups.
struct Patches {
  std::vector<Id> patch_of_node;
  Lists<Id> members;

  /// The mean row of each patch.
  [[nodiscard]] Matrix means(const Matrix& values) const { return group_means(members, values); }
};

Patches single_node_patches(Index count);

/// About `count` patches, grown along the edges, so that near layers never share one. Sparse
/// regions get more than their share. Fewer nodes than that are each a patch.
Patches grow_patches(const Graph& graph, Index count);

}  // namespace manifold
