#pragma once

#include <algorithm>
#include <charconv>
#include <limits>
#include <optional>
#include <string_view>

// The one rule for what counts as a number in text. It does not depend on the locale.
namespace manifold {

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

inline std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// Whether a cell is one of the lower-case words, in any letter case.
inline bool is_any_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  const auto same_letter = [](char given, char lower) {
    return (given >= 'A' && given <= 'Z' ? given - 'A' + 'a' : given) == lower;
  };
  cell = trimmed(cell);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return std::equal(cell.begin(), cell.end(), word.begin(), word.end(), same_letter);
  });
}

/// Whether a cell is blank, or a word for "no value" from R, pandas, SQL, SAS or a spreadsheet.
inline bool is_missing(std::string_view cell) {
  return is_any_of(cell, {"", "na", "n/a", "n.a.", "<na>", "nan", "null", "none", "missing", "\\n",
                          "?", "-", "--", ".", "#n/a", "#num!", "#div/0!", "#value!", "#ref!"});
}

/// The value of a cell with a decimal point: NaN if it is missing, and nothing if it is text.
inline std::optional<double> parse_number(std::string_view cell) {
  std::string_view digits = trimmed(cell);
  if (digits.size() > 1 && digits[0] == '+' && digits[1] != '-') {
    digits.remove_prefix(1);
  }
  const char* const last = digits.data() + digits.size();
  double value = 0;
  auto result = std::from_chars(digits.data(), last, value);
  if (result.ec == std::errc::result_out_of_range) {
    long double wider = 0;  // Rounds to zero or infinity.
    result = std::from_chars(digits.data(), last, wider);
    value = static_cast<double>(wider);
  }
  if (result.ec == std::errc() && result.ptr == last) {
    return value;
  }
  return is_missing(cell) ? std::optional(std::numeric_limits<double>::quiet_NaN()) : std::nullopt;
}

}  // namespace manifold
