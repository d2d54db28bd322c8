#include "text/table_top.h"

#include <algorithm>
#include <map>

#include "text/notation.h"
#include "text/number.h"

namespace manifold {

bool is_comment(const Record& row) { return row[0].substr(0, 1) == "#" && !is_missing(row[0]); }

bool is_number(std::string_view cell) { return !is_missing(cell) && parse_any_number(cell); }

bool is_text(std::string_view cell) { return !parse_any_number(cell); }

Index usual_width(const std::vector<Record>& records) {
  std::map<Index, Index> cells_by_width{{0, 0}};
  const Index rows = std::min(TableTop::max_rows, size_of(records));
  for (Index row = 0; row < rows; ++row) {
    // A comment counts least, but for something: labels such as #ff0000 can start every row.
    cells_by_width[records[row].size()] +=
        is_comment(records[row]) ? 1 : TableTop::max_rows * records[row].size();
  }
  return std::max_element(cells_by_width.begin(), cells_by_width.end(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

TableTop::TableTop(const std::vector<Record>& records)
    : rows(records.begin(), records.begin() + std::min(max_rows, size_of(records))),
      width(usual_width(records)) {
  for (Index column = 0; column < width && size_of(numeric_) < max_columns; ++column) {
    Index balance = 0;
    bool has_number = false;
    // The later half, which is past the titles even in a short file.
    for (auto row = rows.begin() + size_of(rows) / 2; row != rows.end(); ++row) {
      const bool number = is_number((*row)[column]);
      has_number = has_number || number;
      balance += number ? 1 : row->size() == width && is_text((*row)[column]) ? -1 : 0;
    }
    if (has_number && balance >= 0) {
      numeric_.push_back(column);
    }
  }
}

Index TableTop::count(const Record& row, bool (*test)(std::string_view)) const {
  return std::count_if(numeric_.begin(), numeric_.end(),
                       [&](Index column) { return test(row[column]); });
}

bool TableTop::is_remark(const Record& row) const {
  return is_comment(row) &&
         (row.size() != width || starts_with_numbers() || count(row, is_text) > 0);
}

}  // namespace manifold
