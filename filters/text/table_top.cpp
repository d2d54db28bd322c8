#include "text/table_top.h"

#include <map>

#include "text/notation.h"

namespace manifold {

std::size_t comment_mark_of(const Record& row) {
  const std::string_view start = row[0].substr(0, 2);
  return start == "//" ? 2 : start.substr(0, 1) == "#" || start == "%" || start == "% " ? 1 : 0;
}

Index usual_width(const std::vector<Record>& records) {
  std::map<Index, Index> cells_by_width{{0, 0}};
  for (Index row = 0; row < std::min(TableTop::max_rows, size_of(records)); ++row) {
    // Rows that look like comments get a tiny weight and not 0, because labels such as #ff0000 can
    // start every row.
    const Index size = records[row].size();
    cells_by_width[size] += comment_mark_of(records[row]) > 0 ? 1 : TableTop::max_rows * size;
  }
  const auto has_fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(cells_by_width.begin(), cells_by_width.end(), has_fewer)->first;
}

TableTop::TableTop(const std::vector<Record>& records)
    : rows(records.begin(), records.begin() + std::min(max_rows, size_of(records))),
      width(usual_width(records)) {
  for (Index column = 0; column < width && size_of(numeric_columns) < max_columns; ++column) {
    Index numbers = 0;
    Index texts = 0;
    // The later half, which is past the titles even in a short file.
    for (auto row = rows.begin() + size_of(rows) / 2; row != rows.end(); ++row) {
      numbers += is_number((*row)[column]) ? 1 : 0;
      texts += row->size() == width && is_text((*row)[column]) ? 1 : 0;
    }
    if (numbers > 0 && numbers >= texts) {
      numeric_columns.push_back(column);
    }
  }
}

Index TableTop::count(const Record& row, bool (*test)(std::string_view)) const {
  return std::count_if(numeric_columns.begin(), numeric_columns.end(),
                       [&](Index column) { return test(row[column]); });
}

bool TableTop::is_comment(const Record& row) const {
  return comment_mark_of(row) > 0 && (count(row, is_text) > 0 || row.used_size() > width ||
                                      (row.size() < width && count(row, is_number) == 0));
}

}  // namespace manifold
