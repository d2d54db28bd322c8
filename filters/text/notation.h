#pragma once

#include <optional>
#include <string_view>

namespace manifold {

/// Like parse_number, for a cell whose decimal mark is '.' or ','. Also reads grouped thousands
/// (1,234.5, 1.234,5, 1 234,5), the typographic minus and Fortran's exponent (1.0D+03).
std::optional<double> parse_local_number(std::string_view cell, char decimal_mark);

/// The value of a cell under whichever decimal mark fits; the point if both do.
std::optional<double> parse_any_number(std::string_view cell);

}  // namespace manifold
