#include "snapshots/pieces.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkUnsignedCharArray.h>

#include <utility>

#include "input/exchange.h"
#include "parallel/ranks.h"

namespace manifold::snapshots {
namespace {

using namespace support;

/// What another rank must know before it gets a piece's values.
struct Announcement {
  int block;
  Grid grid;
  bool has_values;
};

Dimensions dimensions_of(const Grid& grid) {
  Dimensions dimensions{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const int cells = grid.extent[2 * axis + 1] - grid.extent[2 * axis];
    dimensions[axis] = grid.on_cells ? std::max(cells, 1) : cells + 1;
  }
  return dimensions;
}

Index count_of(const Dimensions& dimensions) {
  return Index{dimensions[0]} * dimensions[1] * dimensions[2];
}

/// The grid that the pieces make up, unless they only happen to share indices.
std::optional<Grid> tiled_grid(const std::vector<BlockPart>& pieces) {
  Grid whole = pieces[0].grid;
  Index cells = 0;
  for (const BlockPart& piece : pieces) {
    if (!piece.grid.is_structured ||
        piece.values->GetDataType() != pieces[0].values->GetDataType() ||
        piece.values->GetNumberOfComponents() != pieces[0].values->GetNumberOfComponents()) {
      return std::nullopt;
    }
    for (std::size_t low = 0; low < whole.extent.size(); low += 2) {
      whole.extent[low] = std::min(whole.extent[low], piece.grid.extent[low]);
      whole.extent[low + 1] = std::max(whole.extent[low + 1], piece.grid.extent[low + 1]);
    }
    cells += piece.grid.owned_cells;
  }
  const bool tiles =
      pieces.size() == 1 || cells == count_of(dimensions_of({true, true, whole.extent}));
  return tiles ? std::optional(whole) : std::nullopt;
}

void place(const BlockPart& piece, const Grid& whole, vtkAbstractArray* joined) {
  const Dimensions size = dimensions_of(piece.grid);
  const Dimensions whole_size = dimensions_of(whole);
  const auto offset = [&](std::size_t axis) {
    return Index{piece.grid.extent[2 * axis]} - whole.extent[2 * axis];
  };
  for (Index z = 0; z < size[2]; ++z) {
    for (Index y = 0; y < size[1]; ++y) {
      const Index line = (z + offset(2)) * whole_size[1] + y + offset(1);
      joined->InsertTuples(line * whole_size[0] + offset(0), size[0], (z * size[1] + y) * size[0],
                           piece.values);
    }
  }
}

}  // namespace

Grid grid_of(vtkDataSet* data_set, bool on_cells) {
  Grid grid{data_set && data_set->GetExtentType() == VTK_3D_EXTENT, on_cells};
  if (grid.is_structured) {
    data_set->GetInformation()->Get(vtkDataObject::DATA_EXTENT(), grid.extent.data());
    grid.owned_cells = data_set->GetNumberOfCells();
    if (vtkUnsignedCharArray* ghosts = data_set->GetCellGhostArray()) {
      grid.owned_cells -= std::count_if(ghosts->Begin(), ghosts->End(), [](unsigned char flags) {
        return (flags & vtkDataSetAttributes::DUPLICATECELL) != 0;
      });
    }
    // An explicit structured grid has an extent, but any number of points.
    grid.is_structured =
        count_of(dimensions_of({true, false, grid.extent})) == data_set->GetNumberOfPoints();
  }
  return grid;
}

std::vector<BlockPart> gather_pieces(std::vector<BlockPart> pieces) {
  std::vector<Announcement> announced;
  std::vector<Block> arrays;
  Names names;
  // The first rank's own pieces need not travel.
  if (ranks::own() > 0) {
    for (const BlockPart& piece : std::exchange(pieces, {})) {
      announced.push_back({piece.block, piece.grid, piece.values != nullptr});
      names.push_back(piece.block_name);
      if (piece.values) {
        arrays.push_back({piece.values});
      }
    }
  }
  announced = ranks::concatenate(announced);
  names = ranks::concatenate(names);
  arrays = gather_blocks(arrays);
  auto next = arrays.begin();
  for (std::size_t index = 0; index < announced.size() && ranks::own() == 0; ++index) {
    const auto& [block, grid, has_values] = announced[index];
    pieces.push_back({block, names[index], has_values ? (next++)->front() : nullptr, grid});
  }
  return pieces;
}

BlockValues join_pieces(const std::vector<BlockPart>& pieces) {
  BlockValues block{pieces[0].block, pieces[0].block_name, {}, {}};
  for (const BlockPart& piece : pieces) {
    if (!piece.values) {
      block.parts.clear();
      return block;
    }
    block.parts.push_back(piece.values);
  }
  if (const std::optional<Grid> whole = tiled_grid(pieces)) {
    block.dimensions = dimensions_of(*whole);
    if (pieces.size() > 1) {
      block.parts = {new_array(block.parts[0]->GetDataType(), "",
                               block.parts[0]->GetNumberOfComponents(),
                               count_of(*block.dimensions))};
      for (const BlockPart& piece : pieces) {
        place(piece, *whole, block.parts[0]);
      }
    }
  }
  return block;
}

}  // namespace manifold::snapshots
