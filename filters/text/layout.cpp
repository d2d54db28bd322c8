#include "text/layout.h"

#include <utf8.h>

#include <functional>
#include <unordered_set>
#include <utility>

#include "core/base/errors.h"
#include "text/notation.h"
#include "text/table_top.h"

namespace manifold {
namespace {

using Names = std::vector<std::string>;

/// A row's cells without a comment's mark, and without empty cells past the table's width.
Names cells_of(const Record& row, Index width) {
  Names cells;
  while (size_of(cells) < std::max(row.used_size(), std::min(row.size(), width))) {
    cells.emplace_back(trimmed(row[size_of(cells)]));
  }
  const std::string_view unmarked = trimmed(row[0].substr(comment_mark_of(row)));
  if (!unmarked.empty()) {
    cells[0] = unmarked;
  } else if (comment_mark_of(row) > 0 && size_of(cells) > width) {
    cells.erase(cells.begin());
  }
  return cells;
}

/// The first row rich in numbers, or the rows with gaps or a few words right above it.
/// Without numbers to go by, it is the first row of the table's width.
Index first_data_row(const TableTop& top, bool by_numbers) {
  const auto is_full = [&](const Record& row) {
    return row.size() == top.width && !top.is_comment(row) &&
           (row.used_size() > 1 || top.width == 1);
  };
  Index most = 0;
  for (const Record& row : top.rows) {
    most = std::max(most, top.count(row, is_number));
  }
  const auto is_rich = [&](const Record& row) {
    const Index numbers = top.count(row, is_number);
    return 2 * numbers > most && numbers > top.count(row, is_text) && !top.is_comment(row);
  };
  const auto is_poor = [&](const Record& row) {
    const Index numbers = top.count(row, is_number);
    const bool is_rule = row.text.find_first_not_of("-=,;| \t\n") == std::string_view::npos;
    return top.count(row, is_text) <= numbers && !is_rule && !top.is_comment(row) &&
           (row.size() == top.width || numbers > 0);
  };
  const std::vector<Record>& rows = top.rows;
  if (auto rich = std::find_if(rows.begin(), rows.end(), is_rich);
      by_numbers && rich < rows.end()) {
    return rows.rend() - std::find_if_not(std::reverse_iterator(rich), rows.rend(), is_poor);
  }
  const auto full = std::find_if(rows.begin(), rows.end(), is_full);
  return full == rows.end() ? 0 : full - rows.begin();
}

/// Cuts names that hold spaces where the padded cells below them start, or else where they end.
Names aligned_names(const Record& data, const Record& header) {
  const std::u32string below = utf8::utf8to32(data.text);
  const std::u32string above = utf8::utf8to32(header.text);
  for (const bool starts : {true, false}) {
    const auto is_edge = [&](const std::u32string& line, std::size_t at) {
      return at < line.size() && (line[at - 1] <= ' ') == starts && (line[at] > ' ') == starts;
    };
    Names names;
    for (auto from = above.find_first_not_of(U"#%/ "), at = from + 1; at <= above.size(); ++at) {
      if (at == above.size() ||
          (size_of(names) + 1 < data.size() && is_edge(below, at) && is_edge(above, at))) {
        names.emplace_back(trimmed(utf8::utf32to8(above.substr(from, at - from))));
        from = at;
      }
    }
    if (size_of(names) == data.size()) {
      return names;
    }
  }
  return cells_of(header, data.size());
}

/// Of the two rows above the data, takes the one with more distinct names: the other holds a title,
/// group names or units.
void find_header_above(const TableTop& top, Index data, char delimiter, TableLayout& layout) {
  const bool is_padded = delimiter == ' ' && top.rows[data].text.find("  ") != std::string::npos;
  std::size_t most_names = top.width > 1 ? 1 : 0;
  for (Index index = data - 1, seen = 0; index >= 0 && seen < 2; --index) {
    const Record& row = top.rows[index];
    Names names = cells_of(row, top.width);
    names = is_padded && size_of(names) > top.width ? aligned_names(top.rows[data], row) : names;
    const bool is_full = size_of(names) == top.width;
    const bool is_rival = layout.header_row >= 0;
    if (top.is_comment(row) && (is_rival || !is_full)) {
      continue;
    }
    ++seen;
    std::unordered_set<std::string> distinct(names.begin(), names.end());
    distinct.erase("");
    const bool wins_tie = is_rival ? row.text.end() == top.rows[layout.header_row].text.begin() &&
                                         distinct.size() == most_names
                                   : is_full && top.count(row, is_text) > 0;
    if ((is_full || !is_rival) && (distinct.size() > most_names || wins_tie)) {
      layout.header_row = index;
      layout.names = names;
      most_names = distinct.size();
    }
  }
}

/// How much the numbers of a row look like the ticks of an axis, from least to most.
enum class Axis { none, ordered, even, years };

Axis axis_in(const Record& row) {
  constexpr std::size_t ordered_beyond_chance = 8;  // Once in 20,000 random rows.
  const auto is_year = [](double x) { return x >= 1800 && x <= 2200 && x == std::floor(x); };
  std::vector<double> ticks;
  for (Index column = 0; column < std::min(row.size(), TableTop::max_columns); ++column) {
    if (is_number(row[column])) {
      ticks.push_back(parse_any_number(row[column]).value_or(0));
    }
  }
  if (ticks.size() < 2 || !(std::is_sorted(ticks.begin(), ticks.end(), std::less_equal<>()) ||
                            std::is_sorted(ticks.begin(), ticks.end(), std::greater_equal<>()))) {
    return Axis::none;
  }
  const auto is_other_step = [&](double a, double b) { return b - a != ticks[1] - ticks[0]; };
  // A row of data can be 1,2,3 too. So evenly spaced numbers count as a header only after a label,
  // or if they count from 0 as pandas writes them.
  const bool is_even = ticks.size() > 2 &&
                       (!is_number(row[0]) || (ticks[0] == 0 && ticks[1] == 1)) &&
                       std::adjacent_find(ticks.begin(), ticks.end(), is_other_step) == ticks.end();
  return std::all_of(ticks.begin(), ticks.end(), is_year) ? Axis::years
         : is_even                                        ? Axis::even
         : ticks.size() >= ordered_beyond_chance          ? Axis::ordered
                                                          : Axis::none;
}

/// Numbers are names if words stand among them, or if few rows below are as much of an axis.
bool is_numeric_header(const TableTop& top, Index row) {
  const Axis axis = axis_in(top.rows[row]);
  const auto is_alike = [&](const Record& r) { return axis == Axis::none || axis_in(r) >= axis; };
  const Index below = size_of(top.rows) - row - 1;
  const Index alike = std::count_if(top.rows.end() - below, top.rows.end(), is_alike);
  return (below > 0 && top.count(top.rows[row], is_text) > 0) || 10 * alike < below;
}

/// Gives the layout its header and names, and returns the first row of data. The top has a row.
Index read_header(const TableTop& top, const Dialect& dialect, TableLayout& layout) {
  const bool has_numbers = !top.numeric_columns.empty();
  Index data = first_data_row(top, dialect.header != Header::absent);
  if (has_numbers && dialect.header != Header::absent) {
    find_header_above(top, data, dialect.delimiter, layout);
  }
  if (layout.header_row >= 0 || dialect.header == Header::absent) {
    return data;
  }
  // A lone number above a table without a header counts its rows.
  data += top.rows[data].size() == 1 && top.width > 1 && data + 1 < size_of(top.rows) ? 1 : 0;
  const Names names = cells_of(top.rows[data], top.width);
  const bool needs_header = dialect.header == Header::present ||
                            (!has_numbers && std::any_of(names.begin(), names.end(), is_text));
  if (!needs_header && !is_numeric_header(top, data)) {
    return data;
  }
  if (!needs_header && top.count(top.rows[data], is_number) > 0) {
    layout.warnings.push_back(top.rows[data].line() +
                              " holds numbers, but looks like column names and was read as such. "
                              "If it is data, set Header to Absent.");
  }
  layout.names = names;
  layout.header_row = data;
  return data + 1;
}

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
  const Names cells = cells_of(row, top.width);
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
  TableLayout layout{Names(top.width)};
  const Index first_data = read_header(top, dialect, layout);
  const Index header = layout.header_row;
  const auto is_end = [&](const Record& row) { return top.is_comment(row) || is_footer(top, row); };
  const Index footer = records.rend() - std::find_if_not(records.rbegin(), records.rend(), is_end);

  // Rows are dropped only here, so that each gets its warning.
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
