#pragma once

#include <vector>

#include "text/records.h"

namespace manifold {

/// Starts with #.
bool is_comment(const Record& row);
/// A missing value is neither a number nor text.
bool is_number(std::string_view cell);
bool is_text(std::string_view cell);

/// The row size that accounts for the most cells near the top.
Index usual_width(const std::vector<Record>& records);

/// The first rows of a file, and the columns in which they mostly hold numbers. The rules that
/// tell data from titles and names look no further.
class TableTop {
 public:
  /// More rows than any preamble has, and enough columns to tell names from numbers.
  static constexpr Index max_rows = 1000;
  static constexpr Index max_columns = 64;

  explicit TableTop(const std::vector<Record>& records);

  const std::vector<Record> rows;
  const Index width;

  [[nodiscard]] bool has_numbers() const { return !numeric_.empty(); }
  [[nodiscard]] bool starts_with_numbers() const { return has_numbers() && numeric_[0] == 0; }

  /// How many of a row's cells in the numeric columns pass a test.
  [[nodiscard]] Index count(const Record& row, bool (*test)(std::string_view)) const;

  /// A row that starts with # is still data if it has a label there, such as a colour.
  [[nodiscard]] bool is_remark(const Record& row) const;

 private:
  std::vector<Index> numeric_;
};

}  // namespace manifold
