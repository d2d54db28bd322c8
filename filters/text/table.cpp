#include "text/table.h"

#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <unordered_map>
#include <unordered_set>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "text/columns.h"
#include "text/delimiter.h"
#include "text/layout.h"
#include "text/records.h"

namespace manifold {
namespace {

/// ParaView's time for a table grows with the square of its columns.
constexpr Index max_columns = 100'000;

constexpr const char* size_advice = "Split the file, or leave out rows or columns.";

/// Leaves UTF-8 without a byte order mark, in which every line ends in '\n'.
void normalize(std::string& text) {
  if (utf8::starts_with_bom(text.begin(), text.end())) {
    text.erase(0, sizeof(utf8::bom));
  }
  auto kept = text.begin() + static_cast<Index>(std::min(text.find('\r'), text.size()));
  for (auto letter = kept; letter != text.end(); ++letter) {
    if (*letter != '\r' || letter + 1 == text.end() || letter[1] != '\n') {
      *kept++ = *letter == '\r' ? '\n' : *letter;
    }
  }
  text.erase(kept, text.end());
  if (text.empty() || text.back() != '\n') {
    text += '\n';
  }

  // UTF-16 without its mark, and binary files, can pass for UTF-8 with NUL bytes.
  const auto nul = text.begin() + static_cast<Index>(std::min(text.find('\0'), text.size()));
  if (const auto invalid = utf8::find_invalid(text.begin(), nul); invalid != text.end()) {
    throw InputError("Line " + std::to_string(std::count(text.begin(), invalid, '\n') + 1) +
                     (*invalid == '\0' ? " holds a NUL byte, so it" : "") +
                     " is not UTF-8 text. Save the file as UTF-8.");
  }
}

void require_memory_for(double bytes, double rows, double cells) {
  // The text and its unquoted copy, two lists of rows, and each cell's bound and value.
  require_memory(2 * bytes + 2 * rows * sizeof(Record) + cells * (sizeof(int) + sizeof(double)),
                 "Reading this table", size_advice);
}

/// Delimiters at the end of every line make columns with no name and no value.
void drop_blank_last_columns(TableLayout& layout) {
  Index width = size_of(layout.names);
  while (width > 0 && layout.names[width - 1].empty()) {
    --width;
  }
  for (auto row = layout.rows.begin(); row != layout.rows.end() && width < size_of(layout.names);
       ++row) {
    width = std::max(width, row->used_size());
  }
  layout.names.resize(width);
}

void mark_row_index(TableColumn& first) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  if (first.name.empty() && std::all_of(first.numbers.begin(), first.numbers.end(), is_whole)) {
    first.is_label = true;
    first.name = "Row";
  }
}

/// As a feature, such a column would leave no sample complete.
void mark_if_empty(TableColumn& column) {
  const auto is_gap = [](double value) { return std::isnan(value); };
  column.is_label =
      !column.numbers.empty() && std::all_of(column.numbers.begin(), column.numbers.end(), is_gap);
}

/// Unnamed columns are called as by ParaView's own reader; a second x becomes x_2.
void make_names_distinct(std::vector<TableColumn>& columns) {
  std::unordered_set<std::string> taken;
  for (Index column = 0; column < size_of(columns); ++column) {
    std::string& name = columns[column].name;
    name = name.empty() ? "Field " + std::to_string(column) : name;
    taken.insert(name);
  }
  std::unordered_map<std::string, Index> uses;
  for (TableColumn& column : columns) {
    if (Index& use = ++uses[column.name]; use > 1) {
      while (!taken.insert(column.name + "_" + std::to_string(use)).second) {
        ++use;
      }
      column.name += "_" + std::to_string(use);
    }
  }
}

}  // namespace

TextTable parse_table(std::string text, const Dialect& dialect, const Progress& progress) {
  progress.report("Splitting the text", 0.1);
  normalize(text);
  Dialect found = dialect;
  found.delimiter = dialect.delimiter != 0 ? dialect.delimiter : find_delimiter(text);
  const auto count = [&](char letter) {
    return static_cast<double>(std::count(text.begin(), text.end(), letter));
  };
  const double lines = count('\n');
  require_memory_for(static_cast<double>(text.size()), lines, lines + count(found.delimiter));
  const Records records(text, found.delimiter);
  std::string().swap(text);
  if (records.open_quote_line() != 0) {
    throw InputError("Line " + std::to_string(records.open_quote_line()) +
                     " opens a quote that is not closed at the end of its cell.");
  }

  progress.report("Reading numbers", 0.5);
  TableLayout layout = find_table_layout(records.rows(), dialect.header);
  drop_blank_last_columns(layout);
  if (size_of(layout.names) > max_columns) {
    throw InputError("The table has " + std::to_string(layout.names.size()) +
                     " columns; the limit is " + std::to_string(max_columns) + ".");
  }
  // Short rows are padded, so the table can be far larger than its text.
  require_memory_for(0, 0, static_cast<double>(layout.rows.size() * layout.names.size()));
  TextTable table = convert_columns(layout, found);
  table.warnings.insert(table.warnings.begin(), layout.warnings.begin(), layout.warnings.end());
  std::for_each(table.columns.begin(), table.columns.end(), mark_if_empty);
  if (layout.rows.empty()) {
    table.warnings.emplace_back("The file has no rows of data.");
  } else if (layout.has_header && !table.columns.empty()) {
    mark_row_index(table.columns[0]);
  }
  make_names_distinct(table.columns);
  return table;
}

TextTable read_table(const std::string& path, const Dialect& dialect, const Progress& progress) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) {
    throw InputError("The file cannot be read: " + error.message() + ".");
  }
  if (bytes > Records::max_bytes) {
    throw InputError("The file has " + std::to_string(bytes) + " bytes; the limit is " +
                     std::to_string(Records::max_bytes) + ". " + size_advice);
  }
  require_memory_for(static_cast<double>(bytes), 0, 0);
  std::string text;
  text.reserve(bytes + 1);  // Room for a last line end.
  text.resize(bytes);
  if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<Index>(bytes))) {
    throw InputError("The file cannot be read. Check its permissions.");
  }
  return parse_table(std::move(text), dialect, progress);
}

}  // namespace manifold
