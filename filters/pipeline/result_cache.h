#pragma once

#include <vtkFieldData.h>
#include <vtkTable.h>

#include <memory>
#include <optional>

#include "output/geometry_output.h"

class vtkAlgorithm;

namespace manifold::support {

/// What a filter keeps between updates while its settings and its upstream pipeline stay the same,
/// so that no frame, display option or revisited mesh is solved twice. All of it is collective.
class ResultCache {
 public:
  ResultCache(vtkAlgorithm* filter, Settings settings, Method method);

  /// Solves the step of a time series that the others will be turned to face.
  /// Returns false if `input` is empty or cannot be solved, so that a later step must serve.
  bool set_anchor(vtkDataObject* input);

  /// Brings the results up to date with `input`. Throws what the solve throws, and throws a
  /// failure again without solving while the input stays the same.
  void update(vtkDataObject* input);

  [[nodiscard]] const std::vector<Leaf>& leaves() const { return samples_.leaves; }
  [[nodiscard]] vtkTable* embedding() const { return embedding_; }
  [[nodiscard]] vtkTable* history() const { return history_; }
  /// When the player shows an iteration.
  [[nodiscard]] double time_of(Index iteration) const;
  /// Adds the summary, and the iteration that is shown at a time of the player.
  void describe(double time, vtkFieldData* fields) const;

  enum class Drawing { cells, graph, input };
  /// The parts of the Geometry port.
  std::vector<DataObject> geometry(Drawing drawing, double time);

 private:
  struct Solved {
    std::size_t fingerprint;
    Solution solution;
  };

  void rebuild(vtkDataObject* input);
  std::shared_ptr<const Solved> find_or_solve(const RankInput& samples, const Series& series);

  vtkAlgorithm* filter_;
  Settings settings_;
  Method method_;
  Names shown_warnings_;

  bool is_series_ = false;
  std::shared_ptr<const Solved> anchor_;
  std::shared_ptr<const Solved> current_;

  std::optional<vtkMTimeType> input_time_;
  std::optional<std::string> failure_;
  RankInput samples_;
  vtkSmartPointer<vtkTable> embedding_;
  vtkSmartPointer<vtkTable> history_;
  std::optional<Geometry> geometry_;
  Drawing drawing_ = Drawing::cells;
};

}  // namespace manifold::support
