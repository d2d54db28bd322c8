#pragma once

#include <vector>

#include "core/mesh/surface.h"

namespace manifold {

/// The cheapest path along edges from every vertex to a growing set of sources.
class PathForest {
 public:
  /// `costs` has an entry for each side. Both arguments must outlive the forest.
  PathForest(const Surface& surface, const Vector& costs);

  void add_sources(const std::vector<Id>& vertices);

  /// Marks the sides from `vertex` to its source, as far as the first that is marked already.
  /// Returns the vertices on the way.
  std::vector<Id> mark_path(Id vertex, std::vector<bool>& marked_sides) const;

  [[nodiscard]] const Vector& distances() const { return distances_; }
  /// Whether a path uses the edge that `side` stands for.
  [[nodiscard]] bool uses(Id side) const;

 private:
  [[nodiscard]] Id other_end(Id side, Id vertex) const;

  const Surface& surface_;
  const Vector& costs_;
  Lists<Id> sides_at_;
  Vector distances_;
  /// The first side of each vertex's path.
  std::vector<Id> first_sides_;
};

}  // namespace manifold
