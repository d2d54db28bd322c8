#pragma once

#include "text/records.h"
#include "text/table.h"

namespace manifold {

/// Which rows of a file are data, and what its columns are called.
struct TableLayout {
  /// One per column; empty where the file gives none.
  std::vector<std::string> names;
  Index header_row = -1;  ///< Among the records.
  /// No row has a filled cell past the last column.
  std::vector<Record> rows{};
  std::vector<std::string> warnings{};
};

/// Tells titles, comments, the header, units and footers from the data. Only titles and comments
/// that could not be data are left out without a warning.
/// Throws InputError if a row has more cells than the table has columns.
TableLayout find_table_layout(const std::vector<Record>& records, const Dialect& dialect);

}  // namespace manifold
