#pragma once

#include <cmath>

#include "text/number.h"

namespace manifold {

/// Like parse_number, for a cell as a spreadsheet shows it under the decimal mark '.' or ',':
/// 1.234,5, 27%, ($2,697.87), 1.0D+03 or TRUE. An error value is NaN.
std::optional<double> parse_local_number(std::string_view cell, char decimal_mark);

/// The value of a cell under whichever decimal mark fits; the point if both do.
inline std::optional<double> parse_any_number(std::string_view cell) {
  const auto value = parse_local_number(cell, '.');
  return value ? value : parse_local_number(cell, ',');
}

/// Whether a cell has the form of a spreadsheet's error, in any language: #NAME?, #NV, ####.
bool is_error_value(std::string_view cell);

inline bool is_text(std::string_view cell) { return !parse_any_number(cell); }
inline bool is_gap(std::string_view cell) { return std::isnan(parse_any_number(cell).value_or(0)); }
/// A word that has a value, such as TRUE, is neither text, a gap nor a number.
inline bool is_number(std::string_view cell) {
  return std::any_of(cell.begin(), cell.end(), is_digit) &&
         !std::isnan(parse_any_number(cell).value_or(NAN));
}

}  // namespace manifold
