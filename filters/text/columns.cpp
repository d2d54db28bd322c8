#include "text/columns.h"

#include <algorithm>
#include <optional>

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "text/notation.h"
#include "text/number.h"

namespace manifold {
namespace {

/// A file with one fault has it in many columns; the first few tell the story.
constexpr Index max_column_warnings = 3;

using Numbers = std::optional<std::vector<double>>;

/// A column's values under each decimal mark that fits all of its cells.
struct Readings {
  Numbers point;
  Numbers comma;
  /// The first row with a point or a comma. Without one, only `point` is filled.
  const Record* marked = nullptr;
};

Numbers read_numbers(const std::vector<Record>& rows, Index column, char decimal_mark) {
  std::vector<double> numbers;
  numbers.reserve(rows.size());
  for (const Record& row : rows) {
    const std::optional<double> value = parse_local_number(row[column], decimal_mark);
    if (!value) {
      return std::nullopt;
    }
    numbers.push_back(*value);
  }
  return numbers;
}

Readings read_both_ways(const std::vector<Record>& rows, Index column, char decimal_mark) {
  if (decimal_mark != 0) {
    return {read_numbers(rows, column, decimal_mark), {}};
  }
  Readings readings{read_numbers(rows, column, '.'), {}};
  const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
  const auto marked = std::find_if(rows.begin(), rows.end(), [&](const Record& row) {
    const std::string_view cell = row[column];
    return std::any_of(cell.begin(), cell.end(), is_mark) && !is_missing(cell);
  });
  if (marked != rows.end()) {
    readings.marked = &*marked;
    readings.comma = read_numbers(rows, column, ',');
  }
  return readings;
}

/// The decimal mark of the columns that can be read in one way only, or 0.
char proven_mark(const std::vector<Readings>& columns) {
  char mark = 0;
  for (const Readings& column : columns) {
    if (column.marked != nullptr && column.point && !column.comma) {
      return '.';
    }
    mark = column.comma && !column.point ? ',' : mark;
  }
  return mark;
}

/// Decides a column whose marks all stand before exactly three digits.
bool has_decimal_comma(const Record& row, Index column, char proven, char delimiter) {
  const std::string cell(row[column]);
  if (cell.find(',') == std::string::npos) {
    return proven == ',' && delimiter != ',';
  }
  if (proven == 0 && delimiter != ';') {
    throw InputError(line_of(row) + ": the comma in \"" + cell +
                     "\" may mark decimals or thousands. Set Decimal Mark.");
  }
  return proven != '.';
}

std::vector<std::string> read_texts(const std::vector<Record>& rows, Index column) {
  std::vector<std::string> texts(rows.size());
  parallel_each(size_of(rows), [&](Index row) { texts[row] = rows[row][column]; });
  return texts;
}

/// Names the cell that keeps a column of mostly numbers from being numeric; else nothing.
std::string describe_stray_text(const std::vector<Record>& rows, Index column) {
  // Enough cells to tell what a column is meant to hold.
  const Index sampled = std::min<Index>(size_of(rows), 100);
  Index with_point = 0;
  Index with_comma = 0;
  Index filled = 0;
  for (Index sample = 0; sample < sampled; ++sample) {
    const std::string_view cell = rows[sample * size_of(rows) / sampled][column];
    if (!is_missing(cell)) {
      ++filled;
      with_point += parse_local_number(cell, '.') ? 1 : 0;
      with_comma += parse_local_number(cell, ',') ? 1 : 0;
    }
  }
  if (2 * std::max(with_point, with_comma) < std::max<Index>(filled, 1)) {
    return {};
  }
  const char mark = with_comma > with_point ? ',' : '.';
  const auto stray = std::find_if(rows.begin(), rows.end(), [&](const Record& row) {
    return !parse_local_number(row[column], mark);
  });
  const std::string subject = "column " + std::to_string(column + 1) + " was read as text";
  return stray == rows.end() ? "Because of the Decimal Mark setting, " + subject + "."
                             : line_of(*stray) + ": \"" + std::string((*stray)[column]) +
                                   "\" is not a number, so " + subject + ".";
}

}  // namespace

TextTable convert_columns(const TableLayout& layout, const Dialect& dialect) {
  const std::vector<Record>& rows = layout.rows;
  const Index width = size_of(layout.names);
  std::vector<Readings> readings(width);
  parallel_each(
      width,
      [&](Index column) { readings[column] = read_both_ways(rows, column, dialect.decimal_mark); },
      1);
  const char proven = proven_mark(readings);

  TextTable table{std::vector<TableColumn>(width), {}};
  for (Index column = 0; column < width; ++column) {
    auto& [point, comma, marked] = readings[column];
    table.columns[column].name = layout.names[column];
    if (point || comma) {
      const bool use_comma =
          comma && (!point || has_decimal_comma(*marked, column, proven, dialect.delimiter));
      table.columns[column].numbers = std::move(use_comma ? *comma : *point);
      continue;
    }
    table.columns[column].texts = read_texts(rows, column);
    if (size_of(table.warnings) < max_column_warnings) {
      if (std::string warning = describe_stray_text(rows, column); !warning.empty()) {
        table.warnings.push_back(std::move(warning));
      }
    }
  }
  return table;
}

}  // namespace manifold
