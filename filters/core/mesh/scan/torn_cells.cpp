#include "core/mesh/scan/torn_cells.h"

#include <map>

namespace manifold {

Seam mend_torn_cells(const Cells& cells, const Matrix& points, const Ground& cut, const Matrix& map,
                     Footing& footing) {
  // No map stretches a length by as much.
  constexpr double torn = 3;
  const Reduction reduction = footing.reduction(cut.triangles);
  const Matrix places = reduction.extend(map);
  const auto is_apart = [&](const Point2& there, Id row, Id anchor) {
    return (there - place(places, anchor)).norm() > torn * distance_between(points, row, anchor);
  };
  Seam seam;
  seam.corners = cells.polygons.items;
  seam.solid_corners = cells.solids.items;
  std::vector<Id*> corners;
  std::vector<Id> rows;
  std::vector<Id> anchors;
  const auto find_torn = [&](const Lists<Id>& lists, std::vector<Id>& items) {
    for (Index cell = 0; cell < lists.size(); ++cell) {
      for (Index item = lists.starts[cell]; item < lists.starts[cell + 1]; ++item) {
        if (is_apart(place(places, items[item]), items[item], lists[cell][0])) {
          corners.push_back(&items[item]);
          rows.push_back(items[item]);
          anchors.push_back(lists[cell][0]);
        }
      }
    }
  };
  find_torn(cells.polygons, seam.corners);
  find_torn(cells.solids, seam.solid_corners);
  if (rows.empty()) {
    return {};
  }
  const Footing beyond =
      find_footing(cut, rows_of(points, rows), ids_at(reduction.nearest, anchors));
  const Matrix others = beyond.reduction(cut.triangles).extend(map);
  // For each row, the torn corners that its copies were made for.
  std::multimap<Id, Link> copies;
  std::vector<Id> chosen;
  for (Id corner = 0; corner < size_of(rows); ++corner) {
    const auto [first, last] = copies.equal_range(rows[corner]);
    auto copy = std::find_if(first, last, [&](const auto& known) {
      return !is_apart(place(others, known.second[0]), rows[corner], anchors[corner]);
    });
    if (copy == last) {
      copy = copies.insert({rows[corner], {corner, static_cast<Id>(chosen.size())}});
      chosen.push_back(corner);
    }
    *corners[corner] = static_cast<Id>(points.rows()) + copy->second[1];
  }
  seam.copied_rows = ids_at(rows, chosen);
  seam.new_vertices.assign(points.rows(), no_id);
  seam.is_on.assign(points.rows() + size_of(chosen), 0);
  for (Id copy = 0; copy < size_of(chosen); ++copy) {
    seam.new_vertices.push_back(copy);
    seam.is_on[seam.copied_rows[copy]] = seam.is_on[points.rows() + copy] = 1;
  }
  footing.append(beyond, chosen);
  return seam;
}

}  // namespace manifold
