#include "core/mesh/seams/seam_copies.h"

#include <algorithm>
#include <map>

namespace manifold {
namespace {

/// The corners of the triangles at each vertex that was cut, in the order of their polygons.
Lists<Id> corners_on_seam(const Facets& uncut, const std::vector<Id>& sources) {
  std::vector<bool> was_cut(sources.size());
  for (Id vertex = 0; vertex < size_of(sources); ++vertex) {
    if (sources[vertex] != vertex) {
      was_cut[sources[vertex]] = true;
    }
  }
  return collect_lists<Id>(size_of(sources), [&](const auto& add) {
    for (Id corner = 0; corner < 3 * size_of(uncut.triangles); ++corner) {
      if (const Id vertex = uncut.triangles[corner / 3][corner % 3]; was_cut[vertex]) {
        add(vertex, corner);
      }
    }
  });
}

/// The one of `corners` that is in a triangle of the polygon. A polygon that was dropped, for
/// having no area or repeating another, follows the triangle that has most of its vertices.
Id corner_for(Id polygon, Span<const Id> rows, Span<const Id> corners, const Facets& uncut,
              const std::vector<Id>& vertex_of_row) {
  const Id* own = std::find_if(corners.begin(), corners.end(), [&](Id corner) {
    return uncut.origins[corner / 3].polygon == polygon;
  });
  if (own != corners.end()) {
    return *own;
  }
  const auto shared = [&](Id corner) {
    const Triangle& triangle = uncut.triangles[corner / 3];
    return std::count_if(rows.begin(), rows.end(), [&](Id row) {
      return std::find(triangle.begin(), triangle.end(), vertex_of_row[row]) != triangle.end();
    });
  };
  return *std::max_element(corners.begin(), corners.end(),
                           [&](Id first, Id second) { return shared(first) < shared(second); });
}

}  // namespace

Seam copy_seam_rows(const Lists<Id>& polygons, const Cutting& cutting,
                    std::vector<Id>& vertex_of_point) {
  const std::vector<Id>& sources = cutting.sources;
  const std::vector<Triangle>& cut = cutting.surface.triangles;
  const Facets uncut{cutting.uncut_triangles(), cutting.origins};
  const std::vector<Id> vertex_of_row = vertex_of_point;
  const Lists<Id> corners_at = corners_on_seam(uncut, sources);
  Seam seam;
  seam.corners = polygons.items;
  std::vector<bool> is_placed(vertex_of_row.size());
  std::map<std::pair<Id, Id>, Id> copy_of_row_and_vertex;
  for (Id polygon = 0; polygon < polygons.size(); ++polygon) {
    for (Index item = polygons.starts[polygon]; item < polygons.starts[polygon + 1]; ++item) {
      const Id row = polygons.items[item];
      if (vertex_of_row[row] == no_id || corners_at[vertex_of_row[row]].size() == 0) {
        continue;
      }
      const Id corner = corner_for(polygon, polygons[polygon], corners_at[vertex_of_row[row]],
                                   uncut, vertex_of_row);
      const Id vertex = cut[corner / 3][corner % 3];
      if (!is_placed[row]) {
        is_placed[row] = true;
        vertex_of_point[row] = vertex;
      } else if (vertex_of_point[row] != vertex) {
        const auto [copy, is_new] = copy_of_row_and_vertex.try_emplace(
            {row, vertex}, static_cast<Id>(vertex_of_point.size()));
        if (is_new) {
          seam.copied_rows.push_back(row);
          vertex_of_point.push_back(vertex);
        }
        seam.corners[item] = copy->second;
      }
    }
  }
  return seam.copied_rows.empty() ? Seam() : seam;
}

}  // namespace manifold
