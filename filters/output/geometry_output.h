#pragma once

#include <vtkPointSet.h>
#include <vtkSmartPointer.h>

#include <memory>
#include <optional>
#include <vector>

#include "core/playback/turning.h"
#include "solve/solution.h"

class vtkTable;

namespace manifold::support {

/// All of the Geometry port that is the same in every frame.
class Geometry {
 public:
  /// One part for each leaf, with the leaf's cells.
  static Geometry with_cells(const RankInput& samples, const Solution& solution,
                             const Settings& settings);
  /// One part, on the first rank, with a line for each edge of the neighbour graph.
  /// Its points carry the columns of the Embedding `table`.
  static Geometry with_graph(const Solution& solution, vtkTable* table);

  /// The parts at a time of the player.
  [[nodiscard]] std::vector<DataObject> at(double time) const;

 private:
  struct Part {
    vtkSmartPointer<vtkPointSet> data;
    /// The row of each point in a frame.
    std::vector<Id> rows;
    /// The sample that each point follows.
    std::vector<Id> samples;
  };

  void add_part(vtkSmartPointer<vtkPointSet> data, std::vector<Id> rows);

  std::shared_ptr<const Outcome> embedding_;
  std::vector<Part> parts_;
  /// Only if there are vectors or tensors to turn, with the first frame's positions.
  std::optional<Turning> turning_;
  Matrix start_;
};

}  // namespace manifold::support
