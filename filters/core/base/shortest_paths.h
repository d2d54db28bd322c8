#pragma once

#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// A path's length, and its end.
using Reached = std::pair<double, Id>;

/// Dijkstra's search. `lengths` holds the shortest path known to each node, or infinity.
/// Calls settle(node, offer) for each node whose path got shorter, the nearest first, until that
/// returns false. It must call offer(other, length) for each step from the node, which returns
/// whether the step shortens the path to `other`.
template <class Lengths, class Settle>
void shorten_paths(const std::vector<Id>& sources, Lengths& lengths, const Settle& settle) {
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  for (const Id source : sources) {
    frontier.emplace(lengths[source] = 0, source);
  }
  while (!frontier.empty()) {
    const Reached nearest = frontier.top();
    frontier.pop();
    const auto offer = [&](Id other, double step) {
      const double further = nearest.first + step;
      const bool is_shorter = further < lengths[other];
      if (is_shorter) {
        frontier.emplace(lengths[other] = further, other);
      }
      return is_shorter;
    };
    const bool is_outdated = nearest.first > lengths[nearest.second];
    if (!is_outdated && !settle(nearest.second, offer)) {
      return;
    }
  }
}

}  // namespace manifold
