#pragma once

#include <optional>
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
  /// The faces of those that no other of the same block has, wound outward.
  Lists<Id> skin;
  /// Whether there are texture coordinates, whose seams repeat points that belong together.
  bool is_textured = false;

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
  /// The same for `Cells::solids.items`.
  std::vector<Id> solid_corners;
  /// The cuts make new vertices, numbered from 0. The one of each point, or `no_id` if it keeps its
  /// old vertex. Empty if nothing was cut.
  std::vector<Id> new_vertices;
  /// 1 for each point on a seam. Empty if nothing was cut.
  std::vector<std::uint8_t> is_on;
  /// If a mesh itself was laid flat, the edges that were cut, by the vertices at their ends,
  /// rising.
  std::optional<std::vector<Link>> edges;
};

}  // namespace manifold
