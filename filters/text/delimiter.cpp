#include "text/delimiter.h"

#include <algorithm>
#include <tuple>

#include "text/notation.h"
#include "text/number.h"
#include "text/table_top.h"

namespace manifold {
namespace {

/// Enough to reach past an instrument's preamble, or past the title and header of a wide file.
constexpr std::size_t sample_bytes = 1 << 16;
constexpr int sample_lines = 8;

/// On a tie the earlier wins: a comma is likelier than a tab to be part of a cell.
constexpr std::string_view candidates = "\t;,| ";

std::string_view sample_of(std::string_view text) {
  std::size_t end = 0;
  for (int lines = 0; end < text.size() && (end < sample_bytes || lines < sample_lines); ++lines) {
    end = end_of_line(text, end);
  }
  return text.substr(0, end);
}

/// Whether there are columns, the digits that land in numbers, and the rows of the usual width.
/// Digits tell 1,5;2,5 from a comma file with a semicolon in each row.
using Fit = std::tuple<bool, Index, Index>;

Fit fit_of(std::string_view sample, char delimiter) {
  const Records records(sample, delimiter);
  const Index width = usual_width(records.rows());
  Index digits = 0;
  Index full_rows = 0;
  Index numbers = 0;
  for (const Record& row : records.rows()) {
    full_rows += row.size() == width ? 1 : 0;
    for (Index column = 0; column < row.size() && row.size() > 1; ++column) {
      const std::string_view cell = row[column];
      if (parse_any_number(cell)) {
        ++numbers;
        digits += std::count_if(cell.begin(), cell.end(), is_digit);
      }
    }
  }
  // Any prose has spaces, so they delimit only where numbers prevail.
  const bool has_columns = width > 1 && (delimiter != ' ' || 2 * numbers >= full_rows * width);
  return has_columns ? Fit{true, digits, full_rows} : Fit{};
}

}  // namespace

char find_delimiter(std::string_view text) {
  const std::string_view sample = sample_of(text);
  char best = ',';
  Fit best_fit;
  for (const char delimiter : candidates) {
    if (const Fit fit = fit_of(sample, delimiter); fit > best_fit) {
      best = delimiter;
      best_fit = fit;
    }
  }
  return best;
}

}  // namespace manifold
