#pragma once

#include <vector>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/graph/graph.h"

namespace manifold {

/// The sets of nodes that are joined by links. list(item, join) calls join(first, second) for those
/// of each of the `items`, on several threads.
template <class List>
DisjointSets joined_by(Index node_count, Index items, const List& list) {
  // Items come roughly in the order of their nodes. Each part of them is matched with a range of
  // nodes, in which its thread can join without meeting another; the few others are left for later.
  constexpr Index nodes_per_part = 8192;
  const Index parts = 1 + node_count / nodes_per_part;
  DisjointSets sets(node_count);
  std::vector<std::vector<Link>> left(parts);
  const auto join_part = [&](Index part) {
    const auto is_own = [low = part * node_count / parts, high = (part + 1) * node_count / parts](
                            Id node) { return node >= low && node < high; };
    const auto join = [&](Id first, Id second) {
      if (is_own(first) && is_own(second)) {
        sets.join(first, second);
      } else {
        left[part].push_back({first, second});
      }
    };
    for (Index item = part * items / parts, end = (part + 1) * items / parts; item < end; ++item) {
      list(item, join);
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

/// The same for the edges whose index passes `is_used`.
template <class IsUsed>
DisjointSets joined_by(Index node_count, const std::vector<Edge>& edges, const IsUsed& is_used) {
  return joined_by(node_count, size_of(edges), [&](Index edge, const auto& join) {
    if (is_used(edge)) {
      join(edges[edge].ends[0], edges[edge].ends[1]);
    }
  });
}

}  // namespace manifold
