#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "snapshots/rows.h"

class vtkTable;

namespace manifold::snapshots {

/// The field data from which a row can be made fields again. vtkSnapshotsToTable.h describes it.
namespace field {
constexpr const char* array = "SnapshotArray";
constexpr const char* association = "SnapshotAssociation";
constexpr const char* components = "SnapshotComponents";
constexpr const char* dimensions = "SnapshotDimensions";
}  // namespace field

/// The labels that every table has.
constexpr const char* index_column = "Index";
constexpr const char* time_column = "Time";

/// The wide columns of a table, one for each source.
class SnapshotColumns {
 public:
  SnapshotColumns(const Sources& sources, Index rows);

  /// Lets `work` add to the column of one source. If that fails for a source that is only on trial,
  /// it is left out. Throws InputError otherwise, or if all columns would not fit in memory.
  void add(std::size_t source, const std::function<void(SnapshotRows&)>& work);

  /// Gives the table the `labels`, the wide columns, the labels of the runs and the field data.
  /// Returns warnings.
  support::Names fill(const support::Arrays& labels, const support::Arrays& run_labels,
                      vtkTable* table);

 private:
  [[nodiscard]] std::vector<SnapshotRows*> chosen();

  bool are_on_trial_;
  /// Empty where it was left out.
  std::vector<std::optional<SnapshotRows>> columns_;
  support::Names warnings_;
};

}  // namespace manifold::snapshots
