#pragma once

#include "text/layout.h"

namespace manifold {

/// A column becomes numbers if all its cells are values or gaps, and else stays text.
/// Throws InputError if nothing in the file says whether 1,234 is above a thousand.
TextTable convert_columns(const TableLayout& layout, const Dialect& dialect);

}  // namespace manifold
