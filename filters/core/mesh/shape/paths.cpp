#include "core/mesh/shape/paths.h"

#include <limits>
#include <utility>

#include "core/base/shortest_paths.h"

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
  for (const Id vertex : vertices) {
    first_links_[vertex] = no_id;
  }
  shorten_paths(vertices, distances_, [&](Id vertex, const auto& offer) {
    for (const Id link : links_at_[vertex]) {
      if (const Id other = other_end(link, vertex); offer(other, costs_[link])) {
        first_links_[other] = link;
      }
    }
    return true;
  });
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
