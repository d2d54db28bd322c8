#include "text/notation.h"

#include <array>
#include <string>

#include "text/number.h"

namespace manifold {
namespace {

constexpr std::size_t group_size = 3;

std::size_t count_digits(std::string_view text) {
  return std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
}

bool skip(std::string_view& text, std::string_view prefix) {
  const bool found = text.substr(0, prefix.size()) == prefix;
  text.remove_prefix(found ? prefix.size() : 0);
  return found;
}

/// Moves the digits before the decimal mark from `cell` to `plain`, without group separators.
void move_whole_part(std::string_view& cell, char decimal_mark, std::string& plain) {
  const std::size_t leading = count_digits(cell);
  const bool may_be_grouped = leading >= 1 && leading <= group_size && cell[0] != '0';
  plain += cell.substr(0, leading);
  cell.remove_prefix(leading);
  if (!may_be_grouped || cell.empty() || cell[0] == decimal_mark) {
    return;
  }
  const std::array<std::string_view, 5> separators{decimal_mark == '.' ? "," : ".", " ", "'",
                                                   "\u00a0", "\u202f"};
  for (const std::string_view separator : separators) {
    for (auto rest = cell; skip(rest, separator) && count_digits(rest) == group_size; cell = rest) {
      plain += rest.substr(0, group_size);
      rest.remove_prefix(group_size);
    }
  }
}

}  // namespace

std::optional<double> parse_local_number(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.' || cell.find_first_of(".,") == std::string_view::npos) {
    if (const auto value = parse_number(cell)) {
      return value;
    }
  }
  std::string_view rest = trimmed(cell);
  std::string plain = skip(rest, "-") || skip(rest, "\u2212") ? "-" : skip(rest, "+") ? "+" : "";
  move_whole_part(rest, decimal_mark, plain);
  if (skip(rest, {&decimal_mark, 1})) {
    plain += '.';
    // Only after a decimal mark, so that a code such as 3D2 stays text.
    const std::size_t decimals = count_digits(rest);
    plain += rest.substr(0, decimals);
    rest.remove_prefix(decimals);
    plain += skip(rest, "D") || skip(rest, "d") ? "e" : "";
  }
  plain += rest;
  if (rest.find('.') != std::string_view::npos || plain == ".") {
    return is_missing(cell) ? parse_number(cell) : std::nullopt;
  }
  return parse_number(plain);
}

std::optional<double> parse_any_number(std::string_view cell) {
  const auto value = parse_local_number(cell, '.');
  return value ? value : parse_local_number(cell, ',');
}

}  // namespace manifold
