#pragma once

#include "core/base/progress.h"
#include "core/mesh/seams/cutting.h"

namespace manifold {

/// The pieces of a surface, laid side by side in the plane.
struct Charts {
  /// A row for each vertex of the cut surface.
  Matrix map;
  bool is_settled = true;
  /// The share of the map that is covered twice.
  double overlap = 0;
  /// The RMS relative change of the edge lengths.
  double strain = 0;
};

struct ChartGoal {
  /// The RMS relative change of the edge lengths of any piece. May be infinite.
  double strain;
  /// Off where the cuts must stay as they are.
  bool may_cut;
  int most_rounds;
};

/// Flattens discs with holes that are wound one way, and cuts them further until the goal's strain
/// holds and nothing overlaps.
Charts lay_flat(Cutting& cutting, const ChartGoal& goal, const Progress& progress);

}  // namespace manifold
