#include "text/notation.h"

#include <string>

namespace manifold {
namespace {

constexpr std::size_t group_size = 3;
using Symbols = std::initializer_list<std::string_view>;
const Symbols minus_signs{"-", "\u2212"};
const Symbols currencies{"$", "€", "£", "¥", "₹", "₩", "₽", "R$", "zł", "Kč", "kr", "CHF"};

/// Removes one of the symbols from the start of the text, if it is there.
bool skip(std::string_view& text, Symbols symbols) {
  return !text.empty() && std::any_of(symbols.begin(), symbols.end(), [&](auto symbol) {
    const bool found = text[0] == symbol[0] && text.substr(0, symbol.size()) == symbol;
    text.remove_prefix(found ? symbol.size() : 0);
    return found;
  });
}

void skip_spaces(std::string_view& text) {
  while (skip(text, {" ", "\u00a0", "\u202f"})) {
  }
}

std::string_view take_digits(std::string_view& text) {
  const std::size_t size = std::find_if_not(text.begin(), text.end(), is_digit) - text.begin();
  text.remove_prefix(size);
  return {text.data() - size, size};
}

/// Takes an unsigned number from the start of the text, and spells it for parse_number.
std::string take_magnitude(std::string_view& text, char decimal_mark) {
  std::string plain(take_digits(text));
  const bool may_be_grouped = !plain.empty() && plain.size() <= group_size && plain[0] != '0';
  const Symbols separators{decimal_mark == '.' ? "," : ".", "'", "’", " ", "\u00a0", "\u202f"};
  for (auto rest = text;
       may_be_grouped && skip(rest, separators) && take_digits(rest).size() == group_size;
       text = rest) {
    plain.append(rest.data() - group_size, group_size);
  }
  const bool has_mark = skip(text, {{&decimal_mark, 1}});
  plain.append(has_mark ? "." : "").append(take_digits(text));
  // Fortran's D only after a decimal mark, so that a code such as 3D2 stays text.
  if (skip(text, {"e+", "E+", "e", "E"}) || (has_mark && skip(text, {"d+", "D+", "d", "D"}))) {
    plain += skip(text, minus_signs) ? "e-" : "e";
    plain += take_digits(text);
  }
  return plain;
}

std::optional<double> parse_word(std::string_view cell) {
  if (is_any_of(cell, {"true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"})) {
    return 1;
  }
  if (is_any_of(cell, {"false", "falsch", "faux", "falso", "onwaar"})) {
    return 0;
  }
  return is_error_value(cell) || is_missing(cell) ? std::optional<double>(NAN) : std::nullopt;
}

}  // namespace

std::optional<double> parse_local_number(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.' || cell.find_first_of(".,") == std::string_view::npos) {
    if (const auto value = parse_number(cell)) {
      return value;
    }
  }
  std::string_view rest = trimmed(cell);
  // The sign, or an accountant's bracket, stands on either side of the currency.
  skip(rest, currencies);
  skip_spaces(rest);
  const bool has_bracket = skip(rest, {"("});
  const double sign = has_bracket || (!skip(rest, {"+"}) && skip(rest, minus_signs)) ? -1 : 1;
  if (skip(rest, currencies)) {
    skip_spaces(rest);
  }
  std::string plain = take_magnitude(rest, decimal_mark);
  skip_spaces(rest);
  plain += !skip(rest, currencies) && skip(rest, {"%"}) ? "e-2" : "";
  const double value = rest == (has_bracket ? ")" : "") ? parse_number(plain).value_or(NAN) : NAN;
  return std::isnan(value) ? parse_word(cell) : sign * value;
}

bool is_error_value(std::string_view cell) {
  constexpr std::string_view not_in_codes = "0123456789abcdefghijklmnopqrstuvwxyz";
  return cell.size() > 1 && cell[0] == '#' && cell.find(' ') == std::string::npos &&
         (cell.back() == '!' || cell.back() == '?' ||
          cell.find_first_of(not_in_codes) == std::string::npos);
}

}  // namespace manifold
