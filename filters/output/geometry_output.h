#pragma once

#include <vtkPointSet.h>
#include <vtkSmartPointer.h>

#include <memory>
#include <vector>

#include "solve/solution.h"

class vtkTable;

namespace manifold::support {

/// All of the Geometry port that is the same in every frame.
class Geometry {
 public:
  /// One part for each leaf, with the leaf's cells. See make_shell for the last argument.
  static Geometry with_cells(const RankInput& samples, const Solution& solution, bool unstructure);
  /// One part, on the first rank, with a line for each edge of the neighbour graph.
  /// Its points carry the columns of the Embedding `table`.
  static Geometry with_graph(const Solution& solution, vtkTable* table);

  /// The parts at an iteration; a later one than the last gives the last.
  [[nodiscard]] std::vector<DataObject> at(Index iteration) const;

 private:
  struct Part {
    vtkSmartPointer<vtkPointSet> data;
    /// The row of each point in a frame.
    std::vector<Index> rows;
  };

  std::shared_ptr<const Outcome> embedding_;
  std::vector<Part> parts_;
};

}  // namespace manifold::support
