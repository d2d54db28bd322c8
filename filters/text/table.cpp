#include "text/table.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <unordered_map>
#include <unordered_set>

#include "core/base/errors.h"
#include "core/base/memory.h"
#include "text/columns.h"
#include "text/delimiter.h"
#include "text/encoding.h"

namespace manifold {
namespace {

/// ParaView's time for a table grows with the square of its columns.
constexpr Index max_columns = 100'000;
/// Cells are addressed with 32 bits.
constexpr std::uintmax_t max_bytes = 4'000'000'000;

constexpr const char* size_advice = "Split the file, or leave out rows or columns.";

/// Makes every line end in '\n'.
void normalize_line_ends(std::string& text) {
  const auto is_before_newline = [](const char& at) { return at == '\r' && (&at)[1] == '\n'; };
  if (text.find('\r') != std::string::npos) {
    text.erase(std::remove_if(text.begin(), text.end(), is_before_newline), text.end());
    std::replace(text.begin(), text.end(), '\r', '\n');
  }
  if (text.empty() || text.back() != '\n') {
    text += '\n';
  }
}

void require_room_for(std::uintmax_t bytes, std::size_t rows, std::size_t cells) {
  if (bytes > max_bytes) {
    throw InputError("The text has " + std::to_string(bytes) + " bytes; the limit is " +
                     std::to_string(max_bytes) + ". " + size_advice);
  }
  // The text and its unquoted copy, two lists of rows, and each cell's bound and value.
  require_memory(2 * bytes + 2 * rows * sizeof(Record) + cells * (sizeof(int) + sizeof(double)),
                 "Reading this table", size_advice);
}

/// Unnamed columns go if they are empty, and else are called as by ParaView's own reader.
/// A second x becomes x_2.
void settle_names(std::vector<TableColumn>& columns, bool has_header) {
  const auto is_whole = [](double value) { return value == std::floor(value); };
  std::unordered_set<std::string> taken;
  for (Index column = 0; column < size_of(columns); ++column) {
    auto& [name, numbers, texts, is_label] = columns[column];
    if (name.empty() && !is_label) {
      is_label = has_header && column == 0 && std::all_of(numbers.begin(), numbers.end(), is_whole);
      name = is_label ? "Row" : "Field " + std::to_string(column);
    }
    taken.insert(name);
  }
  const auto is_unnamed = [](const TableColumn& column) { return column.name.empty(); };
  columns.erase(std::remove_if(columns.begin(), columns.end(), is_unnamed), columns.end());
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
  text = to_utf8(std::move(text), dialect.encoding);
  normalize_line_ends(text);
  Dialect found = dialect;
  found.delimiter = settle_delimiter(text, dialect.delimiter);
  const Index lines = std::count(text.begin(), text.end(), '\n');
  require_room_for(text.size(), lines,
                   lines + std::count(text.begin(), text.end(), found.delimiter));
  const Records records = split_records(text, found.delimiter);
  if (!records.unclosed.empty()) {
    throw InputError(records.unclosed[0].line() +
                     " opens a quote that is not closed at the end of its cell.");
  }

  progress.report("Reading numbers", 0.5);
  const TableLayout layout = find_table_layout(records.rows, found);
  if (size_of(layout.names) > max_columns) {
    throw InputError("The table has " + std::to_string(layout.names.size()) +
                     " columns; the limit is " + std::to_string(max_columns) + ".");
  }
  // Short rows are padded, so the table can be far larger than its text.
  require_room_for(0, 0, layout.rows.size() * layout.names.size());
  TextTable table = convert_columns(layout, found);
  if (layout.rows.empty()) {
    table.warnings.emplace_back("The file has no rows of data.");
  }
  settle_names(table.columns, layout.header_row >= 0);
  return table;
}

TextTable read_table(const std::filesystem::path& path, const Dialect& dialect,
                     const Progress& progress) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error);
  if (error) {
    throw InputError("The file cannot be read: " + error.message() + ".");
  }
  require_room_for(bytes, 0, 0);
  std::string text;
  text.reserve(bytes + 1);  // Room for a last line end.
  text.resize(bytes);
  if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<Index>(bytes))) {
    throw InputError("The file cannot be read. Check its permissions.");
  }
  return parse_table(std::move(text), dialect, progress);
}

}  // namespace manifold
