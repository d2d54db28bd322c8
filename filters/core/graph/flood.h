#pragma once

#include <algorithm>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// `first` and the nodes the fewest hops from it: all that can be reached, or a little over
/// `enough`, which is small. `expand(node, add)` calls add(other) for each node next to `node`.
template <class Expand>
std::vector<Id> flood_from(Id first, Index enough, const Expand& expand) {
  std::vector<Id> reached{first};
  const auto add = [&](Id node) {
    if (std::count(reached.begin(), reached.end(), node) == 0) {
      reached.push_back(node);
    }
  };
  for (Index next = 0; next < size_of(reached) && size_of(reached) < enough; ++next) {
    expand(Id{reached[next]}, add);
  }
  return reached;
}

}  // namespace manifold
