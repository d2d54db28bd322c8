#pragma once

#include "text/layout.h"
#include "text/table_top.h"

namespace manifold {

/// Gives the layout its header and names, and returns the first row of data. The top has a row.
Index read_header(const TableTop& top, const Dialect& dialect, TableLayout& layout);

/// A row's cells without a comment's mark, and without empty cells past the table's width.
std::vector<std::string> cells_of(const Record& row, Index width);

}  // namespace manifold
