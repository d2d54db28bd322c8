#pragma once

#include <vector>

#include "input/leaves.h"

namespace manifold::support {

/// Numbers the samples of all ranks as the rows of one table.
struct SampleIds {
  /// The id of each local sample. A point that repeats one of another rank has that one's id.
  std::vector<vtkIdType> ids;
  /// The local samples that are no such repeats.
  std::vector<vtkIdType> owned;
};

/// Collective.
SampleIds number_samples(const std::vector<Leaf>& leaves);

}  // namespace manifold::support
