#pragma once

#include <optional>
#include <string>

#include "snapshots/blocks.h"

namespace manifold::snapshots {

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

  [[nodiscard]] const SourceArray& source() const { return source_; }
  /// Whether some row so far differs from the first.
  [[nodiscard]] bool varies() const { return varies_; }
  [[nodiscard]] bool is_real() const;
  /// The size of the whole column.
  [[nodiscard]] double bytes() const;
  [[nodiscard]] int components() const { return components_; }
  [[nodiscard]] const std::optional<Dimensions>& dimensions() const { return dimensions_; }

  /// The column, once all rows are added.
  vtkDataArray* values();

 private:
  void allocate(int type, Index width);
  [[nodiscard]] bool equals_first(const BlockValues& snapshot) const;
  void write_repeats();
  void require_values(const BlockValues& snapshot, const std::string& label) const;

  SourceArray source_;
  Index rows_;
  Index next_row_ = 0;
  /// Repeats of the first row are written only when needed, so a constant field takes no memory.
  Index unwritten_ = 0;
  bool varies_ = false;
  vtkSmartPointer<vtkDataArray> values_;
  int components_ = 0;
  std::optional<Dimensions> dimensions_;
  std::string first_label_;
  std::string first_size_;
};

}  // namespace manifold::snapshots
