#pragma once

#include <string>
#include <vector>

#include "text/records.h"
#include "text/table.h"

namespace manifold {

/// Which rows of a file are data, and what its columns are called.
struct TableLayout {
  /// One per column; empty where the file gives none.
  std::vector<std::string> names;
  bool has_header = false;
  /// No row has a filled cell past the last column.
  std::vector<Record> rows;
  std::vector<std::string> warnings;
};

/// Tells titles, comments, the header, units and footers from the data.
/// Throws InputError if a row has more cells than the table has columns.
TableLayout find_table_layout(const std::vector<Record>& records, Header header);

/// "Line 3", to start a message.
std::string line_of(const Record& record);

}  // namespace manifold
