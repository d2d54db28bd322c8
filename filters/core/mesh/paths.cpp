#include "core/mesh/paths.h"

#include <limits>
#include <queue>

namespace manifold {

PathForest::PathForest(const Surface& surface, const Vector& costs)
    : surface_(surface),
      costs_(costs),
      distances_(Vector::Constant(surface.vertex_count, std::numeric_limits<double>::infinity())),
      first_sides_(surface.vertex_count, no_id) {
  sides_at_ = collect_lists<Id>(surface.vertex_count, [&](const auto& add) {
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (surface.stands_for_edge(side)) {
        for (const Id vertex : surface.ends(side)) {
          add(vertex, side);
        }
      }
    }
  });
}

void PathForest::add_sources(const std::vector<Id>& vertices) {
  using Entry = std::pair<double, Id>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
  for (const Id vertex : vertices) {
    distances_[vertex] = 0;
    first_sides_[vertex] = no_id;
    front.emplace(0, vertex);
  }
  while (!front.empty()) {
    const auto [distance, vertex] = front.top();
    front.pop();
    if (distance > distances_[vertex]) {
      continue;
    }
    for (const Id side : sides_at_[vertex]) {
      const Id other = other_end(side, vertex);
      if (const double farther = distance + costs_[side]; farther < distances_[other]) {
        distances_[other] = farther;
        first_sides_[other] = side;
        front.emplace(farther, other);
      }
    }
  }
}

std::vector<Id> PathForest::mark_path(Id vertex, std::vector<bool>& marked_sides) const {
  std::vector<Id> path{vertex};
  for (Id side = first_sides_[vertex]; side != no_id && !marked_sides[side];
       side = first_sides_[path.back()]) {
    marked_sides[side] = true;
    path.push_back(other_end(side, path.back()));
  }
  return path;
}

bool PathForest::uses(Id side) const {
  const auto [from, to] = surface_.ends(side);
  return first_sides_[from] == side || first_sides_[to] == side;
}

Id PathForest::other_end(Id side, Id vertex) const {
  const auto [from, to] = surface_.ends(side);
  return from == vertex ? to : from;
}

}  // namespace manifold
