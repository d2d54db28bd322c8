#pragma once

#include "text/layout.h"
#include "text/table.h"

namespace manifold {

/// Turns the cells of each column into numbers where all of them are numbers or missing, and
/// keeps them as text otherwise. The columns get the layout's names as they are.
/// Throws InputError if nothing in the file says whether 1,234 is above a thousand.
TextTable convert_columns(const TableLayout& layout, const Dialect& dialect);

}  // namespace manifold
