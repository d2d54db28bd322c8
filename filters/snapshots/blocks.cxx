#include "snapshots/blocks.h"

#include <vtkDataObjectTreeIterator.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkPartitionedDataSet.h>
#include <vtkUnsignedCharArray.h>

#include <map>

#include "core/base/errors.h"
#include "input/sample_ids.h"
#include "parallel/ranks.h"
#include "snapshots/pieces.h"

namespace manifold::snapshots {
namespace {

using namespace support;
using Place = SourceArray::Place;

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
    const std::vector<BlockStart> starts = block_starts(input);
    auto start = starts.begin();
    for (const Leaf& leaf : leaves) {
      while (start + 1 != starts.end() && start[1].flat_index <= leaf.flat_index) {
        ++start;
      }
      BlockPart piece{static_cast<int>(start - starts.begin()), start->name, source_.find(leaf),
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
