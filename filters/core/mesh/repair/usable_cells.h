#pragma once

#include <algorithm>

#include "core/data/cells.h"

namespace manifold {

inline bool is_usable(const Matrix& points, Span<const Id> corners) {
  return std::all_of(corners.begin(), corners.end(),
                     [&](Id row) { return points.row(row).allFinite(); });
}

/// Calls visit(corners) for every cell, of any kind, whose corners are all finite.
template <class Visit>
void for_each_usable_cell(const Matrix& points, const Cells& cells, const Visit& visit) {
  const bool all_finite = points.allFinite();
  const auto offer = [&](Span<const Id> corners) {
    if (corners.size() > 1 && (all_finite || is_usable(points, corners))) {
      visit(corners);
    }
  };
  for (const Lists<Id>* lists : {&cells.polygons, &cells.solids}) {
    for (Index cell = 0; cell < lists->size(); ++cell) {
      offer((*lists)[cell]);
    }
  }
  for (const Link& segment : cells.segments) {
    offer({segment.data(), segment.data() + 2});
  }
}

/// Calls visit(first, second) for each corner of a cell and the next.
template <class Visit>
void for_each_side(Span<const Id> corners, const Visit& visit) {
  Id previous = corners[corners.size() - 1];
  for (const Id corner : corners) {
    visit(previous, corner);
    previous = corner;
  }
}

}  // namespace manifold
