#include "snapshots/blocks.h"

#include <vtkDataObjectTreeIterator.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSet.h>
#include <vtkUnsignedCharArray.h>

#include <map>
#include <utility>

#include "core/base/errors.h"
#include "input/exchange.h"
#include "input/sample_ids.h"
#include "parallel/ranks.h"

namespace manifold::snapshots {
namespace {

using namespace support;
using Place = SourceArray::Place;

/// Where a piece of structured data lies in the whole.
struct Grid {
  bool is_structured = false;
  bool on_cells = false;
  /// Of the points.
  std::array<int, 6> extent{};
  /// The cells that are no ghosts.
  Index owned_cells = 0;
};

/// The share of one partition or rank in a block.
struct BlockPart {
  int block = 0;
  std::string block_name;
  /// Null if the piece lacks the array.
  Array values;
  Grid grid;
};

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

/// `data_set` may be null.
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

/// The pieces of all ranks on the first, and none on the others. Collective.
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

/// Joins the pieces of one block: in place if they tile a grid, and else one after another.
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

struct BlockStart {
  unsigned flat_index;
  std::string name;
};

/// A block is a leaf, or a partitioned data set with all its partitions.
std::vector<BlockStart> block_starts(vtkDataObject* input) {
  auto* composite = vtkCompositeDataSet::SafeDownCast(input);
  if (!composite) {
    return {{0, ""}};
  }
  const auto node = vtk::TakeSmartPointer(composite->NewIterator());
  node->SkipEmptyNodesOff();
  if (auto* tree_node = vtkDataObjectTreeIterator::SafeDownCast(node)) {
    tree_node->VisitOnlyLeavesOff();
  }
  std::vector<BlockStart> starts;
  unsigned next_block = 0;
  for (node->InitTraversal(); !node->IsDoneWithTraversal(); node->GoToNextItem()) {
    vtkDataObject* data = node->GetCurrentDataObject();
    auto* partitioned = vtkPartitionedDataSet::SafeDownCast(data);
    const unsigned index = node->GetCurrentFlatIndex();
    if (index >= next_block && (partitioned || !vtkCompositeDataSet::SafeDownCast(data))) {
      const char* name = node->HasCurrentMetaData()
                             ? node->GetCurrentMetaData()->Get(vtkCompositeDataSet::NAME())
                             : nullptr;
      starts.push_back({index, name ? name : ""});
      next_block = index + 1 + (partitioned ? partitioned->GetNumberOfPartitions() : 0);
    }
  }
  return starts;
}

std::vector<vtkIdType> owned_cells(vtkDataSet* data_set) {
  vtkUnsignedCharArray* ghosts = data_set->GetCellGhostArray();
  std::vector<vtkIdType> owned;
  for (vtkIdType cell = 0; cell < data_set->GetNumberOfCells(); ++cell) {
    if (!ghosts || (ghosts->GetValue(cell) & vtkDataSetAttributes::DUPLICATECELL) == 0) {
      owned.push_back(cell);
    }
  }
  return owned;
}

std::vector<vtkIdType> points_of(const Leaf& leaf, const std::vector<vtkIdType>& points) {
  std::vector<vtkIdType> own(
      std::lower_bound(points.begin(), points.end(), leaf.first_row),
      std::lower_bound(points.begin(), points.end(), leaf.first_row + leaf.rows));
  for (vtkIdType& point : own) {
    point -= leaf.first_row;
  }
  return own;
}

void check_length(const Leaf& leaf, const SourceArray& source, vtkAbstractArray* values) {
  if (values && source.place == Place::cells &&
      values->GetNumberOfTuples() != leaf.data_set()->GetNumberOfCells()) {
    throw InputError("The array " + in_quotes(source.name) +
                     " does not have a value for each cell.");
  }
}

}  // namespace

std::vector<BlockName> blocks_of(vtkDataObject* input, const std::vector<Leaf>& leaves) {
  const std::vector<BlockStart> starts = block_starts(input);
  auto start = starts.begin();
  std::vector<BlockName> blocks;
  for (const Leaf& leaf : leaves) {
    while (start + 1 != starts.end() && start[1].flat_index <= leaf.flat_index) {
      ++start;
    }
    blocks.push_back({static_cast<int>(start - starts.begin()), start->name});
  }
  return blocks;
}

std::vector<BlockValues> BlockCollector::collect(vtkDataObject* input) {
  const std::vector<Leaf> leaves = checked_leaves(input);
  const bool is_split = ranks::count() > 1;
  const bool on_cells = source_.place == Place::cells;
  if (is_split && !on_cells && ranks::any(row_count(leaves) != points_)) {
    owned_points_ = number_samples(leaves).owned;
    points_ = row_count(leaves);
  }

  std::vector<BlockPart> pieces;
  ranks::agree_on_failure([&] {
    const std::vector<BlockName> homes = blocks_of(input, leaves);
    for (const Leaf& leaf : leaves) {
      const BlockName& home = homes[pieces.size()];
      BlockPart piece{home.index, home.name, source_.find(leaf),
                      grid_of(leaf.data_set(), on_cells)};
      check_length(leaf, source_, piece.values);
      if (is_split && piece.values && !piece.grid.is_structured) {
        piece.values = pick_rows(
            piece.values, on_cells ? owned_cells(leaf.data_set()) : points_of(leaf, owned_points_));
      }
      pieces.push_back(std::move(piece));
    }
  });

  std::map<int, std::vector<BlockPart>> pieces_by_block;
  for (BlockPart& piece : gather_pieces(std::move(pieces))) {
    pieces_by_block[piece.block].push_back(std::move(piece));
  }
  std::vector<BlockValues> blocks;
  ranks::agree_on_failure([&] {
    for (const auto& block : pieces_by_block) {
      blocks.push_back(join_pieces(block.second));
    }
  });
  return blocks;
}

}  // namespace manifold::snapshots
