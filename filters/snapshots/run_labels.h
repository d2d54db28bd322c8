#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "arrays/arrays.h"

namespace manifold::snapshots {

/// The small arrays in the snapshots' field data, such as the parameters of a run.
class RunLabels {
 public:
  /// Those called `passed_over` are not taken.
  explicit RunLabels(support::Names passed_over) : passed_over_(std::move(passed_over)) {}

  /// Of the arrays with one name that a snapshot is given, the first counts.
  void add(int snapshot, vtkFieldData* fields);

  /// A column for each name on any rank, with a row for each of `snapshots`. Where one lacks the
  /// array, it has NaN or no text. Collective.
  [[nodiscard]] support::Arrays columns(const std::vector<int>& snapshots) const;

 private:
  /// Text has no numbers.
  struct Value {
    std::vector<double> numbers;
    std::string text;
  };
  using Values = std::map<std::string, std::map<int, Value>>;

  [[nodiscard]] Values of_all_ranks() const;

  support::Names passed_over_;
  Values values_;
};

}  // namespace manifold::snapshots
