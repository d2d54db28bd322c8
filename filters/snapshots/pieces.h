#pragma once

#include <array>
#include <string>
#include <vector>

#include "snapshots/blocks.h"

namespace manifold::snapshots {

/// Where a piece of structured data lies in the whole.
struct Grid {
  bool is_structured = false;
  bool on_cells = false;
  /// Of the points.
  std::array<int, 6> extent{};
  /// The cells that are no ghosts.
  Index owned_cells = 0;
};

/// `data_set` may be null.
Grid grid_of(vtkDataSet* data_set, bool on_cells);

/// The share of one partition or rank in a block.
struct BlockPart {
  int block = 0;
  std::string block_name;
  /// Null if the piece lacks the array.
  support::Array values;
  Grid grid;
};

/// The pieces of all ranks on the first, and none on the others. Collective.
std::vector<BlockPart> gather_pieces(std::vector<BlockPart> pieces);

/// Joins the pieces of one block: in place if they tile a grid, and else one after another.
BlockValues join_pieces(const std::vector<BlockPart>& pieces);

}  // namespace manifold::snapshots
