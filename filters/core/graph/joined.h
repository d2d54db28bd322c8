#pragma once

#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/graph/graph.h"

namespace manifold {

/// The sets of nodes that are joined by the edges whose index passes `is_used`.
template <class IsUsed>
DisjointSets joined_by(Index node_count, const std::vector<Edge>& edges, const IsUsed& is_used) {
  // Edges come roughly in the order of their nodes. Each part of them is matched with a range of
  // nodes, in which its thread can join without meeting another; the few others are left for later.
  constexpr Index edges_per_part = 1 << 19;
  const Index parts = 1 + size_of(edges) / edges_per_part;
  DisjointSets sets(node_count);
  std::vector<std::vector<Link>> left(parts);
  const auto join_part = [&](Index part) {
    const auto is_own = [&](Index node) {
      return node * parts >= part * node_count && node * parts < (part + 1) * node_count;
    };
    const Index end = (part + 1) * size_of(edges) / parts;
    for (Index edge = part * size_of(edges) / parts; edge < end; ++edge) {
      const auto [first, second] = edges[edge].ends;
      if (!is_used(edge)) {
        continue;
      }
      if (is_own(first) && is_own(second)) {
        sets.join(first, second);
      } else {
        left[part].push_back(edges[edge].ends);
      }
    }
  };
  parallel_each(parts, join_part, 1);
  for (const std::vector<Link>& links : left) {
    for (const auto [first, second] : links) {
      sets.join(first, second);
    }
  }
  return sets;
}

}  // namespace manifold
