#include "text/columns.h"

#include "core/base/errors.h"
#include "core/base/parallel.h"
#include "text/notation.h"

namespace manifold {
namespace {

/// One fault in a file usually affects many columns, so only the first few get a warning.
constexpr Index max_column_warnings = 3;

/// A column's values under each decimal mark, up to the first cell that does not fit it.
struct Readings {
  std::vector<double> point;
  std::vector<double> comma{};
  const Record* marked = nullptr;  ///< The first row with a mark. Without one, `comma` is empty.
};

std::vector<double> read_numbers(const std::vector<Record>& rows, Index column, char mark) {
  std::vector<double> numbers;
  numbers.reserve(rows.size());
  for (const Record& row : rows) {
    const std::optional<double> value = parse_local_number(row[column], mark);
    if (!value) {
      break;
    }
    numbers.push_back(*value);
  }
  return numbers;
}

Readings read_both_ways(const std::vector<Record>& rows, Index column, char mark) {
  const auto marked = std::find_if(rows.begin(), rows.end(), [&](const Record& row) {
    const auto is_mark = [](char letter) { return letter == '.' || letter == ','; };
    return std::any_of(row[column].begin(), row[column].end(), is_mark) && !is_gap(row[column]);
  });
  if (mark != 0 || marked == rows.end()) {
    return {read_numbers(rows, column, mark == ',' ? ',' : '.')};
  }
  return {read_numbers(rows, column, '.'), read_numbers(rows, column, ','), &*marked};
}

/// Decides a column whose marks all stand before exactly three digits.
bool has_decimal_comma(const Record& row, Index column, char proven, char delimiter) {
  const std::string cell(row[column]);
  if (cell.find(',') == std::string::npos) {
    return proven == ',' && delimiter != ',';
  }
  const bool is_in_dollars = delimiter == ',' && cell.find('$') != std::string::npos;
  if (proven == 0 && delimiter != ';' && !is_in_dollars) {
    throw InputError(row.line() + ": the comma in \"" + cell +
                     "\" may mark decimals or thousands. Set Decimal Mark.");
  }
  return proven == ',' || (proven == 0 && !is_in_dollars);
}

/// Whether most of a hundred cells are values, or values with a unit such as 5 kg.
bool is_meant_for_numbers(const std::vector<std::string>& texts) {
  Index balance = 0;
  for (std::size_t row = 0; row < texts.size(); row += texts.size() / 100 + 1) {
    const std::string& cell = texts[row];
    const bool has_value = !is_text(cell) || is_number(cell.substr(0, cell.rfind(' ')));
    balance += is_gap(cell) ? 0 : has_value ? 1 : -1;
  }
  return balance >= 0;
}

/// Numbers if `values` has one for each row, else texts. Without any value, cells such as #A are
/// tags.
TableColumn make_column(const TableLayout& layout, Index column, std::vector<double>&& values) {
  const std::vector<Record>& rows = layout.rows;
  const auto is_nan = [](double value) { return std::isnan(value); };
  const bool is_empty = std::all_of(values.begin(), values.end(), is_nan);
  const auto is_tag = [&](const Record& row) {
    return is_error_value(row[column]) && !is_missing(row[column]);
  };
  if (values.size() == rows.size() &&
      !(is_empty && std::any_of(rows.begin(), rows.end(), is_tag))) {
    return {layout.names[column], std::move(values), {}, is_empty};
  }
  std::vector<std::string> texts(rows.size());
  parallel_each(size_of(rows), [&](Index row) { texts[row] = rows[row][column]; });
  return {layout.names[column], {}, std::move(texts)};
}

}  // namespace

TextTable convert_columns(const TableLayout& layout, const Dialect& dialect) {
  const std::vector<Record>& rows = layout.rows;
  const auto fits = [&](const std::vector<double>& values) { return values.size() == rows.size(); };
  std::vector<Readings> readings(layout.names.size());
  const char mark = dialect.decimal_mark;
  parallel_each(
      size_of(readings), [&](Index at) { readings[at] = read_both_ways(rows, at, mark); }, 1);
  char proven = 0;  // The mark of the columns that can be read in one way only.
  for (const auto& [point, comma, marked] : readings) {
    if (marked != nullptr && proven != '.' && fits(point) != fits(comma)) {
      proven = fits(point) ? '.' : ',';
    }
  }

  TextTable table{{}, layout.warnings};
  for (Index column = 0, warned = 0; column < size_of(readings); ++column) {
    auto& [point, comma, marked] = readings[column];
    const bool use_comma = marked != nullptr && fits(point) && fits(comma)
                               ? has_decimal_comma(*marked, column, proven, dialect.delimiter)
                               : comma.size() > point.size();
    const std::size_t stray = std::max(point.size(), comma.size());
    table.columns.push_back(make_column(layout, column, std::move(use_comma ? comma : point)));
    const std::vector<std::string>& texts = table.columns.back().texts;
    if (stray < rows.size() && is_meant_for_numbers(texts) && warned++ < max_column_warnings) {
      const char* fault = is_text(texts[stray]) ? "is not a number" : "has another decimal mark";
      table.warnings.push_back(rows[stray].line() + ": \"" + texts[stray] + "\" " + fault +
                               ", so column " + std::to_string(column + 1) + " was read as text.");
    }
  }
  return table;
}

}  // namespace manifold
