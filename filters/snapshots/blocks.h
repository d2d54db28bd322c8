#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "snapshots/source_array.h"

namespace manifold::snapshots {

/// The number of points or cells along each axis.
using Dimensions = std::array<int, 3>;

/// The values of one data set, put together from its partitions and ranks.
struct BlockValues {
  /// As in `BlockName`.
  int index = 0;
  std::string name;
  /// To be read one after another. None if the block lacks the array.
  support::Arrays parts;
  /// Of structured data.
  std::optional<Dimensions> dimensions;
};

struct BlockName {
  /// Its place among the blocks of the input, empty ones included.
  int index;
  std::string name;
};

/// The block that each of the input's leaves belongs to.
std::vector<BlockName> blocks_of(vtkDataObject* input, const std::vector<support::Leaf>& leaves);

/// Brings the blocks of one input after another to the first rank. Points and cells that several
/// ranks hold count once, and structured data keeps its serial order.
class BlockCollector {
 public:
  explicit BlockCollector(SourceArray source) : source_(std::move(source)) {}

  /// The blocks that are not empty; none on the other ranks. Collective.
  std::vector<BlockValues> collect(vtkDataObject* input);

 private:
  SourceArray source_;
  /// The points that no other rank supplies. They are found once, so that a column keeps its
  /// meaning while the mesh moves.
  std::vector<vtkIdType> owned_points_;
  Index points_ = -1;
};

}  // namespace manifold::snapshots
