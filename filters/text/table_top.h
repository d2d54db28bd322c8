#pragma once

#include "text/records.h"

namespace manifold {

/// The length of the #, // or "% " that a row starts with, or 0.
std::size_t comment_mark_of(const Record& row);

/// The row size that accounts for the most cells near the top.
Index usual_width(const std::vector<Record>& records);

/// The first rows of a file, and the columns in which they mostly hold numbers. The rules that
/// tell data from titles and names look no further.
struct TableTop {
  static constexpr Index max_rows = 1000;   ///< More than any preamble has.
  static constexpr Index max_columns = 64;  ///< Enough to tell names from numbers.

  explicit TableTop(const std::vector<Record>& records);

  /// How many of a row's cells in the numeric columns pass a test.
  [[nodiscard]] Index count(const Record& row, bool (*test)(std::string_view)) const;

  /// A row with a comment's mark is still data if it fits the columns, as #f00,1 or #NV,1 may.
  [[nodiscard]] bool is_comment(const Record& row) const;

  std::vector<Record> rows;
  Index width;
  std::vector<Index> numeric_columns;
};

}  // namespace manifold
