#pragma once

#include "text/layout.h"
#include "text/table_top.h"

namespace manifold {

/// Gives the layout its column names, and returns the first row of data. The top has a row.
Index read_header(const TableTop& top, Header header, TableLayout& layout);

}  // namespace manifold
