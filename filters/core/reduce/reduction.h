#pragma once

#include <vector>

#include "core/base/lists.h"
#include "core/base/subset.h"
#include "core/data/features.h"

namespace manifold {

/// How some points follow the nodes that are fitted in their place. A point takes the value of its
/// nearest node. If it follows a stencil, it adds its offset times the slope that the stencil's
/// anchors show.
struct Reduction {
  /// The node of each point; `no_id` for one that has no place.
  std::vector<Id> nearest;
  /// The points of each stencil, which have the same nearest node. One row of `offsets` per item.
  Lists<Id> followers;
  FloatMatrix offsets;
  /// The other nodes of each stencil. An item's row of `slopes` is what the change from the nearest
  /// node to that anchor adds to the slope along each column of `offsets`.
  Lists<Id> anchors;
  FloatMatrix slopes;

  /// One without stencils.
  static Reduction to_nearest(std::vector<Id> nearest);

  /// The values at the points, from those at the nodes; NaN for a point without a place.
  [[nodiscard]] Matrix extend(const Matrix& node_values) const;
  [[nodiscard]] Matrix extend(const Features& node_values) const;

  /// The same without the slopes, for values that do not vary smoothly.
  template <class Values>
  [[nodiscard]] Values copy(const Values& node_values) const {
    return rows_of(node_values, nearest);
  }

  /// For each of the `nodes`, its point with the least offset; `no_id` if it has none.
  [[nodiscard]] std::vector<Id> representatives(Index nodes) const;

  /// Lets `points`, which have no stencil yet, follow as the points of `other` do. This one must
  /// have no stencils.
  void adopt(const std::vector<Id>& points, Reduction other);
};

/// Reductions one after another, from the coarsest nodes to the points. With none, they are the
/// same.
struct Reductions : std::vector<Reduction> {
  [[nodiscard]] Matrix extend(Matrix node_values) const;
  [[nodiscard]] Matrix copy(Matrix node_values) const;
  /// The other way: each node gets the mean of its points, of which it must have some.
  [[nodiscard]] Matrix means(Matrix point_values) const;
};

}  // namespace manifold
