#include "text/delimiter.h"

#include <tuple>

#include "text/notation.h"
#include "text/table_top.h"

namespace manifold {
namespace {

/// Enough to reach past an instrument's preamble, or past the title and header of a wide file.
constexpr std::size_t sample_bytes = 1 << 16;
constexpr int sample_lines = 8;

/// How well a delimiter makes a table. Digits tell 1,5;2,5 from a comma file with semicolons.
struct Fit {
  Index digits_in_numbers = -1;
  Index full_rows = 0;
  Index data_rows = 0;  ///< The full rows with a number.
  Index words_in_data = 0;
};

Fit fit_of(std::string sample, char delimiter) {
  std::replace(sample.begin(), sample.end(), '\t', delimiter == ' ' ? ' ' : '\t');
  const Records records = split_records(sample, delimiter);
  const Index width = usual_width(records.rows);
  Fit fit{0};
  Index numbers = 0;
  for (const Record& row : records.rows) {
    const Index numbers_before = numbers;
    for (Index column = 0; column < row.size() && row.size() > 1; ++column) {
      if (const std::string_view cell = row[column]; !is_text(cell)) {
        ++numbers;
        fit.digits_in_numbers += std::count_if(cell.begin(), cell.end(), is_digit);
      }
    }
    const bool is_data = row.size() == width && numbers > numbers_before;
    fit.full_rows += row.size() == width ? 1 : 0;
    fit.data_rows += is_data ? 1 : 0;
    fit.words_in_data += is_data ? width - (numbers - numbers_before) : 0;
  }
  // Any prose has spaces, so they delimit only where numbers prevail.
  return width > 1 && (delimiter != ' ' || 2 * numbers >= fit.full_rows * width) ? fit : Fit{};
}

char find_delimiter(const std::string& text) {
  std::size_t end = 0;
  for (int lines = 0; end < text.size() && (end < sample_bytes || lines < sample_lines); ++lines) {
    end = end_of_line(text, end);
  }
  char best = ',';
  Fit best_fit;
  // On a tie the earlier wins: a comma is likelier than a tab to be part of a cell.
  for (const char delimiter : {'\t', ';', ',', '|', ' '}) {
    const Fit fit = fit_of(text.substr(0, end), delimiter);
    // Spaces must not win by cutting up cells such as "Sample 1" or "5 kg".
    const bool only_cuts_cells = delimiter == ' ' &&
                                 best_fit.data_rows >= std::max<Index>(fit.data_rows, 1) &&
                                 best_fit.words_in_data <= fit.words_in_data;
    if (!only_cuts_cells && std::tie(fit.digits_in_numbers, fit.full_rows) >
                                std::tie(best_fit.digits_in_numbers, best_fit.full_rows)) {
      best = delimiter;
      best_fit = fit;
    }
  }
  return best;
}

}  // namespace

char settle_delimiter(std::string& text, char chosen) {
  if (const std::size_t end = text.find('\n'); end > 4 && is_any_of(text.substr(0, 4), {"sep="}) &&
                                               text.find_first_not_of(text[4], 4) == end) {
    chosen = chosen != 0 ? chosen : text[4];
    text.erase(0, end);
  }
  chosen = chosen != 0 ? chosen : find_delimiter(text);
  if (chosen == ' ') {
    std::replace(text.begin(), text.end(), '\t', ' ');
  }
  return chosen;
}

}  // namespace manifold
