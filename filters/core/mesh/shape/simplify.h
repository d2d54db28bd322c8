#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/mesh/shape/sheet.h"

namespace manifold {

struct SheetLevel {
  Sheet sheet;
  /// Each vertex's id in the next level, or `no_id` if that lacks it. No two such are neighbours.
  /// Empty for the last level.
  std::vector<Id> coarse_ids;
};

/// The sheet, then ever coarser ones, each with about a quarter fewer vertices, down to `goal`
/// if possible. New edges are measured along the surface, so that every level of a developable
/// sheet has the same map. Holes shrink and close on the way.
std::vector<SheetLevel> simplify(Sheet sheet, Index goal, const Progress& progress);

}  // namespace manifold
