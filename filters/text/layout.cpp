#include "text/layout.h"

#include <algorithm>
#include <iterator>

#include "core/base/errors.h"
#include "text/header.h"
#include "text/table_top.h"

namespace manifold {
namespace {

/// R leaves out the name above its row names, which are text or count from 1.
bool lacks_name_of_row_names(const TableTop& top, const TableLayout& layout) {
  const std::vector<Record>& rows = layout.rows;
  return size_of(layout.names) + 1 == top.width && !rows.empty() &&
         rows[0].used_size() == top.width &&
         (!top.starts_with_numbers() ||
          (rows[0][0] == "1" && rows.size() > 1 && rows[1][0] == "2"));
}

/// Leaves out the notes and the row of totals under a spreadsheet's table.
void drop_footer(const TableTop& top, TableLayout& layout) {
  const auto is_footer = [&](const Record& row) {
    const bool is_note = row.used_size() == 1 && top.width > 1 && is_text(row[0]) &&
                         (row.size() == 1 || top.starts_with_numbers());
    return is_note || row[0] == "Total" || row[0] == "TOTAL";
  };
  const auto footer = std::find_if_not(layout.rows.rbegin(), layout.rows.rend(), is_footer).base();
  if (top.has_numbers() && footer != layout.rows.end()) {
    layout.warnings.push_back(line_of(*footer) +
                              " starts a footer of notes or totals, which was left out.");
    layout.rows.erase(footer, layout.rows.end());
  }
}

void check_row_sizes(TableLayout& layout) {
  const Index width = size_of(layout.names);
  const auto mismatch = [&](const Record& row) {
    return line_of(row) + " has " + std::to_string(row.size()) + " cells, but the table has " +
           std::to_string(width) + " columns. ";
  };
  bool warned = false;
  for (const Record& row : layout.rows) {
    if (row.size() > width && row.used_size() > width) {
      throw InputError(mismatch(row) +
                       "Put quotes around cells that contain the delimiter, or set Delimiter or "
                       "Header.");
    }
    if (row.size() < width && !warned) {
      layout.warnings.push_back(mismatch(row) + "The last cells of short rows count as missing.");
      warned = true;
    }
  }
}

}  // namespace

std::string line_of(const Record& record) { return "Line " + std::to_string(record.line()); }

TableLayout find_table_layout(const std::vector<Record>& records, Header header) {
  TableLayout layout;
  if (records.empty()) {
    return layout;
  }
  const TableTop top(records);
  const Index first_data = read_header(top, header, layout);
  layout.rows.reserve(records.size());
  std::remove_copy_if(records.begin() + first_data, records.end(), std::back_inserter(layout.rows),
                      [&](const Record& row) { return top.is_remark(row); });
  drop_footer(top, layout);
  if (lacks_name_of_row_names(top, layout)) {
    layout.names.emplace(layout.names.begin());
  }
  check_row_sizes(layout);
  return layout;
}

}  // namespace manifold
