#pragma once

#include <optional>
#include <string>

#include "snapshots/blocks.h"

class vtkTable;

namespace manifold::snapshots {

/// The field data from which a row can be made a field again. vtkSnapshotsToTable.h describes it.
namespace field {
constexpr const char* array = "SnapshotArray";
constexpr const char* association = "SnapshotAssociation";
constexpr const char* components = "SnapshotComponents";
constexpr const char* dimensions = "SnapshotDimensions";
}  // namespace field

/// Builds the wide column, one snapshot after another.
class SnapshotRows {
 public:
  SnapshotRows(SourceArray source, Index rows) : source_(std::move(source)), rows_(rows) {}

  /// Copies a snapshot into the next row. `label` names it in an error: "time step 3".
  /// Throws InputError if it lacks the array or differs in size from the first, or if all rows
  /// would not fit in memory.
  void add(const BlockValues& snapshot, const std::string& label);

  /// Makes all rows from the slices of structured data, sharing its memory.
  void add_slices(const BlockValues& stack);

  /// Whether there are several rows, and all are the same.
  [[nodiscard]] bool all_equal() const;

  /// Gives the table the label columns, the wide column and the field data.
  void fill(const support::Arrays& labels, vtkTable* table) const;

 private:
  void allocate(int type, Index width);
  void require_values(const BlockValues& snapshot, const std::string& label) const;

  SourceArray source_;
  Index rows_;
  Index next_row_ = 0;
  vtkSmartPointer<vtkDataArray> values_;
  int components_ = 0;
  std::optional<Dimensions> dimensions_;
  std::string first_label_;
  std::string first_size_;
};

}  // namespace manifold::snapshots
