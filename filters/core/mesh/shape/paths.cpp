#include "core/mesh/shape/paths.h"

#include <limits>
#include <utility>

#include "core/base/shortest_paths.h"

namespace manifold {

PathForest::PathForest(Index vertex_count, std::vector<Link> links, const Vector& costs)
    : links_(std::move(links)), costs_(costs) {
  steps_at_ = collect_lists<Step>(vertex_count, [&](const auto& add) {
    for (Id link = 0; link < size_of(links_); ++link) {
      if (const auto [from, to] = links_[link]; from != to) {
        add(from, {to, link});
        add(to, {from, link});
      }
    }
  });
  forget_sources();
}

void PathForest::forget_sources() {
  distances_.setConstant(steps_at_.size(), std::numeric_limits<double>::infinity());
  first_links_.assign(steps_at_.size(), no_id);
}

void PathForest::add_sources(const std::vector<Id>& vertices) {
  for (const Id vertex : vertices) {
    first_links_[vertex] = no_id;
  }
  shorten_paths(vertices, distances_, [&](Id vertex, const auto& offer) {
    for (const auto [other, link] : steps_at_[vertex]) {
      if (offer(other, costs_[link])) {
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
