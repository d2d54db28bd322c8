#include "text/layout.h"

#include "core/base/errors.h"
#include "text/header.h"
#include "text/notation.h"

namespace manifold {
namespace {

/// Whether a line is mostly numbers under any delimiter, and has enough of them for a row.
bool is_mostly_numbers(const TableTop& top, std::string_view line) {
  Index numbers = 0;
  Index words = 0;
  for (std::size_t end = 0; !line.empty(); line.remove_prefix(end + 1)) {
    end = std::min(line.find_first_of("#\",;| \t\n"), line.size() - 1);
    numbers += is_number(line.substr(0, end)) ? 1 : 0;
    words += is_text(line.substr(0, end)) ? 1 : 0;
  }
  return numbers > words && 2 * numbers > size_of(top.numeric_columns);
}

/// Above the header, a row of the table's width is a title unless it holds a number.
bool has_data_shape(const TableTop& top, const Record& row, bool is_above_header) {
  const std::vector<std::string> cells = cells_of(row, top.width);
  return is_mostly_numbers(top, row.text) ||
         (size_of(cells) == top.width &&
          (!is_above_header || std::any_of(cells.begin(), cells.end(), is_number)));
}

/// The notes and the row of totals under a spreadsheet's table.
bool is_footer(const TableTop& top, const Record& row) {
  const bool is_note = row.used_size() == 1 && top.width > 1 && is_text(row[0]) &&
                       (row.size() == 1 || top.count(row, is_text) > 0);
  const bool is_total =
      is_any_of(row[0], {"total", "grand total", "sum", "summe", "somme", "suma"});
  return !top.numeric_columns.empty() && (is_note || is_total);
}

/// R leaves out the name above its row names, which are text or count from 1.
bool lacks_name_of_row_names(const TableTop& top, const TableLayout& layout) {
  const std::vector<Record>& rows = layout.rows;
  return size_of(layout.names) + 1 == top.width && !rows.empty() &&
         rows[0].used_size() == top.width &&
         (is_text(rows[0][0]) || (rows[0][0] == "1" && rows.size() > 1 && rows[1][0] == "2"));
}

void check_row_sizes(TableLayout& layout) {
  const Index width = size_of(layout.names);
  const auto mismatch = [&](const Record& row) {
    return row.line() + " has " + std::to_string(row.size()) + " cells, but the table has " +
           std::to_string(width) + " columns. ";
  };
  bool warned = false;
  for (const Record& row : layout.rows) {
    if (row.size() > width && row.used_size() > width) {
      throw InputError(mismatch(row) +
                       "Quote cells that hold the delimiter, or set Delimiter or Header.");
    }
    if (row.size() < width && !std::exchange(warned, true)) {
      layout.warnings.push_back(mismatch(row) + "The last cells of short rows count as missing.");
    }
  }
}

}  // namespace

TableLayout find_table_layout(const std::vector<Record>& records, const Dialect& dialect) {
  if (records.empty()) {
    return {};
  }
  const TableTop top(records);
  TableLayout layout{std::vector<std::string>(top.width)};
  const Index first_data = read_header(top, dialect, layout);
  const Index header = layout.header_row;
  const auto is_end = [&](const Record& row) { return top.is_comment(row) || is_footer(top, row); };
  const Index footer = records.rend() - std::find_if_not(records.rbegin(), records.rend(), is_end);

  // The one place where rows are dropped, so that none is dropped unsaid.
  std::vector<Record> left_out;
  layout.rows.reserve(records.size());
  for (Index index = 0; index < size_of(records); ++index) {
    const Record& row = records[index];
    const bool is_remark = index < header || top.is_comment(row);
    const bool repeats_header = header >= 0 && row.text == records[header].text;
    if (index >= first_data && index < footer && !is_remark && !repeats_header) {
      layout.rows.push_back(row);
    } else if (index != header && (!is_remark || has_data_shape(top, row, index < header))) {
      left_out.push_back(row);
    }
  }
  if (!left_out.empty()) {
    const std::string more = " and " + std::to_string(left_out.size() - 1) + " more below it were";
    layout.warnings.push_back(
        left_out[0].line() + (left_out.size() == 1 ? " was" : more) +
        " left out as a title, comment, units or footer, or for having another delimiter.");
  }
  if (lacks_name_of_row_names(top, layout)) {
    layout.names.emplace(layout.names.begin());
  }
  check_row_sizes(layout);
  return layout;
}

}  // namespace manifold
