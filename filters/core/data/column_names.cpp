#include "core/data/column_names.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <string_view>
#include <unordered_map>

namespace manifold {
namespace {

// Unlike those of <cctype>, these do not depend on the locale.
bool is_digit(char sign) { return sign >= '0' && sign <= '9'; }
bool is_upper(char sign) { return sign >= 'A' && sign <= 'Z'; }
bool is_lower(char sign) { return sign >= 'a' && sign <= 'z'; }
bool is_letter(char sign) {
  constexpr unsigned char last_ascii = 127;
  return is_upper(sign) || is_lower(sign) || static_cast<unsigned char>(sign) > last_ascii;
}

// The runs of letters, in lower case. "specimenID" has two, and "1.5e+03" none.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (std::size_t index = 0; index < name.size(); ++index) {
    const char sign = name[index];
    const char before = index > 0 ? name[index - 1] : ' ';
    const char after = index + 1 < name.size() ? name[index + 1] : ' ';
    const bool is_exponent =
        (sign == 'e' || sign == 'E') && is_digit(before) && (after == '+' || after == '-');
    if (is_letter(sign) && !is_exponent) {
      if (!is_letter(before) || (is_lower(before) && is_upper(sign))) {
        words.emplace_back();
      }
      words.back() += is_upper(sign) ? static_cast<char>(sign - 'A' + 'a') : sign;
    }
  }
  return words;
}

bool is_among(const std::string& word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

bool is_axis_word(const std::string& word) { return is_among(word, {"x", "y", "z"}); }

// Maps and surveys have names of their own for the axes.
void spell_axes(std::vector<std::string>& words) {
  static const std::unordered_map<std::string, std::string> spellings{
      {"easting", "x"},   {"northing", "y"},       {"elevation", "z"}, {"longitude", "xdegree"},
      {"lon", "xdegree"}, {"latitude", "ydegree"}, {"lat", "ydegree"}};
  for (std::string& word : words) {
    if (const auto found = spellings.find(word); found != spellings.end()) {
      word = found->second;
    }
  }
}

// A word of its own, else the first letter as in "xpos", else the last as in "vx". Null if none.
char* axis_in(std::vector<std::string>& words) {
  if (const auto word = std::find_if(words.begin(), words.end(), is_axis_word);
      word != words.end()) {
    return word->data();
  }
  if (!words.empty()) {
    for (char* letter : {&words.front().front(), &words.back().back()}) {
      if (is_axis_word({*letter})) {
        return letter;
      }
    }
  }
  return nullptr;
}

}  // namespace

NameParts parts_of_name(const std::string& name, Index place) {
  NameParts parts;
  const std::size_t bracket = name.find_last_of("([");
  // An index, as in "f[3]", is no unit.
  if (bracket != std::string::npos && name.find_last_of(")]") + 1 == name.size() &&
      !is_digit(name[bracket + 1])) {
    parts.unit = name.substr(bracket);
  }
  const std::string_view rest(name.data(), name.size() - parts.unit.size());
  std::vector<std::string> words = words_of(rest);
  parts.is_numbered = std::any_of(rest.begin(), rest.end(), is_digit);
  if (rest.size() == 1 && words.size() == 1 && words[0][0] - 'a' == place) {
    words.clear();
    parts.is_numbered = true;
  }
  parts.numbers_axis =
      parts.is_numbered && !words.empty() && is_among(words.back(), {"pc", "points"});
  spell_axes(words);
  if (char* axis = axis_in(words)) {
    parts.axis = *axis;
    *axis = '@';
  }
  for (const std::string& word : words) {
    parts.stem += word + ' ';
  }
  parts.stem += (parts.is_numbered ? "#" : "") + parts.unit;
  return parts;
}

IdentifierSign identifier_sign(const std::string& name, Index place) {
  const std::vector<std::string> words = words_of(name);
  const auto has = [&](std::initializer_list<std::string_view> some) {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& word) { return is_among(word, some); });
  };
  const std::string last = words.empty() ? "" : words.back();
  if (has({"id", "ids", "uid", "uuid", "identifier", "rowid", "rownames"}) ||
      (words.size() == 1 && is_among(last, {"index", "idx"}))) {
    return IdentifierSign::name;
  }
  const bool is_numbered = std::any_of(name.begin(), name.end(), is_digit);
  if (std::any_of(words.begin(), words.end(), is_axis_word) || (is_numbered && place > 0)) {
    return IdentifierSign::none;
  }
  // "Reynolds number" and "no of cells" are measurements.
  const bool names_a_thing = has({"serial", "sample", "specimen", "subject", "record", "case"});
  const bool ends_like_one =
      is_among(last, {"index", "idx", "row", "key", "code", "no", "nr", "unnamed"}) ||
      (names_a_thing && (words.size() == 1 || is_among(last, {"number", "num"})));
  return name.empty() || ends_like_one ? IdentifierSign::distinct_values
                                       : IdentifierSign::counted_rows;
}

bool is_identifier(IdentifierSign sign, const Vector& values) {
  // Fewer values show no pattern.
  constexpr Index telling_count = 10;
  std::vector<double> known;
  std::copy_if(values.begin(), values.end(), std::back_inserter(known),
               [](double value) { return std::isfinite(value); });
  if (sign == IdentifierSign::none || known.empty() ||
      std::any_of(known.begin(), known.end(),
                  [](double value) { return value != std::round(value); })) {
    return false;
  }
  if (sign == IdentifierSign::name) {
    return true;
  }
  std::sort(known.begin(), known.end());
  const bool counts_rows = size_of(known) >= telling_count &&
                           known.back() - known.front() == static_cast<double>(known.size() - 1);
  return (sign == IdentifierSign::distinct_values || counts_rows) &&
         std::adjacent_find(known.begin(), known.end()) == known.end();
}

}  // namespace manifold
