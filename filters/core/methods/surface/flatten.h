#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/mesh/shape/simplify.h"
#include "core/methods/surface/charts.h"
#include "core/result/fit.h"

namespace manifold {

/// The RMS relative change of the edges' lengths in a map, from rest(side).
template <class Rest>
double rms_strain(const Surface& surface, const Matrix& map, const Rest& rest) {
  double squares = 0;
  double edges = 0;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (const auto [from, to] = surface.ends(side); surface.stands_for_edge(side)) {
      squares += std::pow((place(map, to) - place(map, from)).norm() / rest(side) - 1, 2);
      ++edges;
    }
  }
  return std::sqrt(squares / edges);
}

struct FlatPart {
  /// Two columns.
  Matrix map;
  bool is_settled;
  /// The RMS relative change of the edge lengths.
  double strain;
};

/// The levels on which a disc with holes is laid flat. Throws SolverError if it is none.
std::vector<SheetLevel> levels_of(const Piece& part, const Progress& progress);

/// Lays a disc with holes in the plane at true scale, with every triangle anticlockwise. The finest
/// level that is relaxed as a whole gets the goal's rounds to settle. Flaps that overlap are pushed
/// apart, unless a cut is the lesser harm or is due anyway.
/// Throws SolverError rather than return a flipped triangle.
FlatPart flatten_part(const Piece& part, const std::vector<SheetLevel>& levels,
                      const ChartGoal& goal, const Progress& progress);

/// Pushes apart the flaps of a map that overlap, if the sheet is small enough to relax as a whole.
void avoid_overlap(const Sheet& sheet, const ChartGoal& goal, Matrix& map);

/// The sides of the triangles, each with the weight of its squared strain in the map's energy, over
/// the largest such weight.
std::vector<NeighborEdge> membrane_edges(const Matrix& points,
                                         const std::vector<Triangle>& triangles);

}  // namespace manifold
