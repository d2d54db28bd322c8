#pragma once

#include <vector>

#include "core/base/lists.h"

namespace manifold {

/// The cheapest path along links from every vertex to a growing set of sources.
class PathForest {
 public:
  /// `costs` has an entry for each link, and must outlive the forest. A link from a vertex to
  /// itself is never used.
  PathForest(Index vertex_count, std::vector<Link> links, const Vector& costs);

  void add_sources(const std::vector<Id>& vertices);
  void forget_sources();

  /// Marks the links from `vertex` to its source, as far as the first that is marked already.
  /// Returns the vertices on the way.
  std::vector<Id> mark_path(Id vertex, std::vector<bool>& marked_links) const;

  [[nodiscard]] const Vector& distances() const { return distances_; }
  [[nodiscard]] Id farthest() const;
  [[nodiscard]] bool uses(Id link) const;

 private:
  /// A link, seen from one end.
  struct Step {
    Id to;
    Id link;
  };

  [[nodiscard]] Id other_end(Id link, Id vertex) const;

  std::vector<Link> links_;
  const Vector& costs_;
  Lists<Step> steps_at_;
  Vector distances_;
  /// The first link of each vertex's path.
  std::vector<Id> first_links_;
};

}  // namespace manifold
