#include "text/header.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <unordered_set>

#include "text/notation.h"
#include "text/number.h"

namespace manifold {
namespace {

/// By chance, this many numbers are in order once in 20,000 rows.
constexpr Index ordered_beyond_chance = 8;
/// Two columns that start with 0, 1 are too common to be taken for pandas' default names.
constexpr Index counted_beyond_chance = 3;

/// A rule under the header, or units that are all "-".
bool is_dashes(const Record& row) {
  for (Index column = 0; column < row.size(); ++column) {
    if (row[column].find_first_not_of("-=") != std::string_view::npos) {
      return false;
    }
  }
  return true;
}

Index first_full_row(const TableTop& top) {
  const auto is_full = [&](const Record& row) {
    return row.size() == top.width && !top.is_remark(row) &&
           (row.used_size() > 1 || top.width == 1);
  };
  const auto found = std::find_if(top.rows.begin(), top.rows.end(), is_full);
  return found == top.rows.end() ? 0 : found - top.rows.begin();
}

/// The first row rich in numbers, or the rows with gaps or a few words right above it.
Index first_data_row(const TableTop& top) {
  Index most = 0;
  for (const Record& row : top.rows) {
    most = std::max(most, top.count(row, is_number));
  }
  const auto is_rich = [&](const Record& row) {
    const Index numbers = top.count(row, is_number);
    return 2 * numbers > most && numbers > top.count(row, is_text) && !top.is_remark(row);
  };
  const auto is_poor = [&](const Record& row) {
    return top.count(row, is_text) <= top.count(row, is_number) && !is_dashes(row) &&
           !top.is_remark(row) && (row.size() == top.width || top.count(row, is_number) > 0);
  };
  auto first = std::find_if(top.rows.begin(), top.rows.end(), is_rich);
  if (first == top.rows.end()) {
    return first_full_row(top);
  }
  while (first != top.rows.begin() && is_poor(first[-1])) {
    --first;
  }
  return first - top.rows.begin();
}

/// A row's cells as names, without the # that NumPy puts before a header.
std::vector<std::string> names_in(const Record& row, Index width) {
  std::vector<std::string> names;
  for (Index column = 0; column < std::max(row.used_size(), std::min(row.size(), width + 1));
       ++column) {
    names.emplace_back(trimmed(row[column]));
  }
  if (names[0] == "#" && size_of(names) > width) {
    names.erase(names.begin());
  } else if (is_comment(row) && names[0] != "#") {
    names[0] = std::string(trimmed(std::string_view(names[0]).substr(1)));
  }
  if (size_of(names) > width && names.back().empty()) {
    names.pop_back();
  }
  return names;
}

/// Of the two rows above the data, the one with more distinct names: the other holds a title,
/// group names or units.
std::optional<Index> header_above(const TableTop& top, Index first_data) {
  constexpr Index header_rows = 2;
  std::optional<Index> best;
  std::size_t most_names = top.width > 1 ? 1 : 0;
  for (Index row = first_data - 1, seen = 0; row >= 0 && seen < header_rows; --row) {
    const std::vector<std::string> names = names_in(top.rows[row], top.width);
    if (is_comment(top.rows[row]) && (best || size_of(names) != top.width)) {
      continue;
    }
    ++seen;
    std::unordered_set<std::string_view> distinct(names.begin(), names.end());
    distinct.erase("");
    const bool is_full = size_of(names) == top.width;
    const bool is_adjacent = best && top.rows[row].line() + 1 == top.rows[*best].line();
    const bool replaces =
        is_full && (distinct.size() > most_names || (distinct.size() == most_names && is_adjacent));
    const bool is_sparse_header = is_full && top.count(top.rows[row], is_text) > 0;
    if (best ? replaces : distinct.size() > most_names || is_sparse_header) {
      best = row;
      most_names = distinct.size();
    }
  }
  return best;
}

std::vector<double> numbers_in(const Record& row) {
  std::vector<double> numbers;
  for (Index column = 0; column < std::min(row.size(), TableTop::max_columns); ++column) {
    if (is_number(row[column])) {
      numbers.push_back(*parse_any_number(row[column]));
    }
  }
  return numbers;
}

bool is_ordered(const Record& row) {
  const std::vector<double> numbers = numbers_in(row);
  return size_of(numbers) >= ordered_beyond_chance &&
         (std::is_sorted(numbers.begin(), numbers.end(), std::less_equal<>()) ||
          std::is_sorted(numbers.begin(), numbers.end(), std::greater_equal<>()));
}

/// Whether a row of numbers names the columns: wavelengths, years, or pandas' 0, 1, 2.
bool is_numeric_header(const TableTop& top, Index row) {
  if (row + 1 >= size_of(top.rows)) {
    return false;
  }
  const std::vector<double> numbers = numbers_in(top.rows[row]);
  const std::vector<double> below = numbers_in(top.rows[row + 1]);
  const auto is_fraction = [](double value) { return value != std::floor(value); };
  bool counts = size_of(numbers) >= counted_beyond_chance &&
                (top.rows[row][0].empty() || std::any_of(below.begin(), below.end(), is_fraction));
  for (Index column = 0; column < size_of(numbers); ++column) {
    counts = counts && numbers[column] == static_cast<double>(column);
  }
  return counts || top.count(top.rows[row], is_text) > 0 ||
         (is_ordered(top.rows[row]) &&
          std::none_of(top.rows.begin() + row + 1, top.rows.end(), is_ordered));
}

}  // namespace

Index read_header(const TableTop& top, Header header, TableLayout& layout) {
  layout.names.resize(top.width);
  if (header == Header::absent) {
    return first_full_row(top);
  }
  Index first_data = top.has_numbers() ? first_data_row(top) : first_full_row(top);
  std::optional<Index> names_row = top.has_numbers() ? header_above(top, first_data) : std::nullopt;
  if (!names_row && (header == Header::present || !top.has_numbers())) {
    names_row = first_data++;
  } else if (!names_row && is_numeric_header(top, first_data)) {
    layout.warnings.push_back(line_of(top.rows[first_data]) +
                              " holds numbers, but looks like column names and was read as such. "
                              "If it is data, set Header to Absent.");
    names_row = first_data++;
  }
  for (Index row = names_row ? *names_row + 1 : 0; row < first_data; ++row) {
    if (!is_comment(top.rows[row])) {
      layout.warnings.push_back(line_of(top.rows[row]) +
                                " is neither column names nor numbers, and was left out.");
      break;
    }
  }
  if (names_row) {
    layout.has_header = true;
    layout.names = names_in(top.rows[*names_row], top.width);
  }
  return first_data;
}

}  // namespace manifold
