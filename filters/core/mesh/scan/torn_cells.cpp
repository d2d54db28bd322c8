#include "core/mesh/scan/torn_cells.h"

#include <map>

namespace manifold {
namespace {

// A corner of a cell that may be torn.
struct Suspect {
  /// Its place among the seam's corners.
  Id* item;
  Id anchor;
  /// Two places on the map that are nearer than this are on one side of the seam.
  double tolerance;
};

// The corners, but for the first, of the cells in which the map adds half the shortest side to some
// distance.
void find_suspects(const Lists<Id>& cells, const Matrix& points, const Matrix& places,
                   std::vector<Id>& items, std::vector<Suspect>& suspects) {
  // Those of a hexahedron; in a larger cell they stand for the others.
  constexpr Index most_compared = 8;
  for (Index cell = 0; cell < cells.size(); ++cell) {
    const Span<const Id> corners = cells[cell];
    double shortest = INFINITY;
    double growth = 0;
    for (Index second = 1; second < corners.size(); ++second) {
      for (Index first = 0; first < std::min(second, most_compared); ++first) {
        const double length = distance_between(points, corners[first], corners[second]);
        shortest = length > 0 ? std::min(shortest, length) : shortest;
        growth =
            std::max(growth, distance_between(places, corners[first], corners[second]) - length);
      }
    }
    const bool is_stretched = 2 * growth > shortest;
    for (Index corner = 1;
         is_stretched && place(places, corners[0]).allFinite() && corner < corners.size();
         ++corner) {
      suspects.push_back({&items[cells.starts[cell] + corner], corners[0], shortest});
    }
  }
}

}  // namespace

Seam mend_torn_cells(const Cells& cells, const Matrix& points, const Ground& cut, const Matrix& map,
                     Footing& footing) {
  const Reduction reduction = footing.reduction(cut.triangles);
  const Matrix places = reduction.extend(map);
  Seam seam;
  seam.corners = cells.polygons.items;
  seam.solid_corners = cells.solids.items;
  std::vector<Suspect> suspects;
  find_suspects(cells.polygons, points, places, seam.corners, suspects);
  find_suspects(cells.solids, points, places, seam.solid_corners, suspects);
  std::vector<Id> rows;
  std::vector<Id> starts;
  for (const Suspect& suspect : suspects) {
    rows.push_back(*suspect.item);
    starts.push_back(reduction.nearest[suspect.anchor]);
  }
  const Footing beyond = find_footing(cut, rows_of(points, rows), std::move(starts));
  const Matrix others = beyond.reduction(cut.triangles).extend(map);
  // For each row: the suspects that its copies were made for, and their numbers.
  std::multimap<Id, Link> copies;
  std::vector<Id> chosen;
  for (Id index = 0; index < size_of(rows); ++index) {
    const auto [item, anchor, tolerance] = suspects[index];
    const Point2 own = place(places, rows[index]);
    const Point2 other = place(others, index);
    const auto misfit = [&, anchor = anchor](const Point2& there) {
      return std::abs((there - place(places, anchor)).norm() -
                      distance_between(points, rows[index], anchor));
    };
    if (!((other - own).norm() > tolerance && misfit(own) > 2 * misfit(other))) {
      continue;
    }
    const auto [first, last] = copies.equal_range(rows[index]);
    auto copy = std::find_if(first, last, [&](const auto& known) {
      const Point2 there = place(others, known.second[0]);
      return 4 * (there - other).norm() < (own - other).norm();
    });
    if (copy == last) {
      copy = copies.insert({rows[index], {index, static_cast<Id>(chosen.size())}});
      chosen.push_back(index);
    }
    *item = static_cast<Id>(points.rows()) + copy->second[1];
  }
  if (chosen.empty()) {
    return {};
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
