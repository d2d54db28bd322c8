#pragma once

#include <vector>

#include "core/base/lists.h"

namespace manifold {

/// The cells of a mesh as the caller has them. Ids are rows of the features.
struct Cells {
  /// The corners of each surface cell, in order round it. Strips come as their triangles.
  Lists<Id> polygons;
  /// The segments of lines.
  std::vector<Link> segments;
  /// The corners of each volume cell, in any order.
  Lists<Id> solids;

  [[nodiscard]] bool empty() const {
    return polygons.size() == 0 && segments.empty() && solids.size() == 0;
  }
};

/// Where a surface was cut open. The geometry's points are the rows, then one per copy.
struct Seam {
  /// The row that each copy repeats.
  std::vector<Id> copied_rows;
  /// Replaces `Cells::polygons.items`; copy k has the id rows + k. Empty if there is no copy.
  std::vector<Id> corners;
  /// The cuts make new vertices, numbered from 0. The one of each point, or `no_id` if it keeps its
  /// old vertex. Empty if nothing was cut.
  std::vector<Id> new_vertices;
};

}  // namespace manifold
