#include "core/mesh/paths.h"

#include <limits>
#include <queue>

namespace manifold {

PathForest::PathForest(Index vertex_count, std::vector<Link> links, const Vector& costs)
    : links_(std::move(links)),
      costs_(costs),
      distances_(Vector::Constant(vertex_count, std::numeric_limits<double>::infinity())),
      first_links_(vertex_count, no_id) {
  links_at_ = collect_lists<Id>(vertex_count, [&](const auto& add) {
    for (Id link = 0; link < size_of(links_); ++link) {
      if (links_[link][0] != links_[link][1]) {
        for (const Id vertex : links_[link]) {
          add(vertex, link);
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
    first_links_[vertex] = no_id;
    front.emplace(0, vertex);
  }
  while (!front.empty()) {
    const auto [distance, vertex] = front.top();
    front.pop();
    if (distance > distances_[vertex]) {
      continue;
    }
    for (const Id link : links_at_[vertex]) {
      const Id other = other_end(link, vertex);
      if (const double farther = distance + costs_[link]; farther < distances_[other]) {
        distances_[other] = farther;
        first_links_[other] = link;
        front.emplace(farther, other);
      }
    }
  }
}

std::vector<Id> PathForest::mark_path(Id vertex, std::vector<bool>& marked_links) const {
  std::vector<Id> path{vertex};
  for (Id link = first_links_[vertex]; link != no_id && !marked_links[link];
       link = first_links_[path.back()]) {
    marked_links[link] = true;
    path.push_back(other_end(link, path.back()));
  }
  return path;
}

Id PathForest::farthest() const {
  Id vertex = 0;
  distances_.maxCoeff(&vertex);
  return vertex;
}

bool PathForest::uses(Id link) const {
  const auto [from, to] = links_[link];
  return first_links_[from] == link || first_links_[to] == link;
}

Id PathForest::other_end(Id link, Id vertex) const {
  const auto [from, to] = links_[link];
  return from == vertex ? to : from;
}

}  // namespace manifold
