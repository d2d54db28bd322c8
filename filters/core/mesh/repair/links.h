#pragma once

#include <vector>

#include "core/data/cells.h"
#include "core/mesh/shape/surface.h"

namespace manifold {

/// Four corners far from lying in a plane. Its distances to them fix any other corner.
std::array<Id, 4> choose_anchors(const Matrix& points, Span<const Id> corners);

/// Calls visit(first, second) for pairs of corners whose distances make each cell rigid. Pairs may
/// repeat.
template <class Visit>
void for_each_brace(const Matrix& points, const Lists<Id>& cells, const Visit& visit) {
  // Up to a hexahedron or a quadratic tetrahedron, every pair of corners is linked.
  constexpr Index most_corners_fully_linked = 10;
  for (Index cell = 0; cell < cells.size(); ++cell) {
    const Span<const Id> corners = cells[cell];
    if (corners.size() <= most_corners_fully_linked) {
      for (Index second = 1; second < corners.size(); ++second) {
        for (Index first = 0; first < second; ++first) {
          visit(corners[first], corners[second]);
        }
      }
      continue;
    }
    for (const Id anchor : choose_anchors(points, corners)) {
      for (const Id corner : corners) {
        visit(anchor, corner);
      }
    }
  }
}

/// The corners of the segments and solids that are usable.
Lists<Id> braced_cells(const Matrix& points, const Cells& cells);

/// The pairs, and the braces of the cells: those at different places once each, the lower end
/// first, in rising order.
std::vector<Link> distinct_links(const Matrix& points, const std::vector<Link>& pairs,
                                 const Lists<Id>& braced);

}  // namespace manifold
