#include "text/records.h"

#include <csv.h>

#include "core/base/parallel.h"

namespace manifold {
namespace {

/// Large enough to hide the cost of a task, small enough to stay in cache.
constexpr std::size_t chunk_bytes = 1 << 20;

void add_cell(void* cell, std::size_t size, void* target) {
  if (CellText& cells = *static_cast<CellText*>(target); size > 0 || cells.delimiter != ' ') {
    cells.bytes.append(static_cast<const char*>(cell), size);
    cells.bounds.push_back(static_cast<std::uint32_t>(cells.bytes.size()));
  }
}

void end_row(int /*terminator*/, void* cells) { static_cast<CellText*>(cells)->is_in_row = false; }

/// A stray quote, as in 5", is harmless within a line, but must not join lines unnoticed.
bool has_line_breaks_in_quotes(const Record& row) {
  for (Index column = 0; column < row.size(); ++column) {
    const std::string_view cell = row[column];
    std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '"');
    csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
    if (cell.find('\n') != std::string::npos && row.text.find(quoted) == std::string::npos) {
      return false;
    }
  }
  return true;
}

Records split_chunk(std::string_view text, const char* start_of_file, char delimiter) {
  Records records;
  CellText& cells = *records.cells.emplace_back(new CellText{start_of_file, delimiter});
  cells.bytes.reserve(text.size());
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, delimiter);
  // The default step of 128 bytes would reallocate a long cell thousands of times.
  csv_set_blk_size(&parser, chunk_bytes);
  for (Record row{{}, &cells, 0, 0}; !text.empty(); text.remove_prefix(row.text.size())) {
    // Line by line, since libcsv does not say where a row ends.
    std::size_t end = 0;
    Index lines = 0;
    for (cells.is_in_row = true; cells.is_in_row && end < text.size(); ++lines) {
      const std::size_t size = end_of_line(text, end) - end;
      if (csv_parse(&parser, &text[end], size, add_cell, end_row, &cells) != size) {
        throw std::bad_alloc();
      }
      end += size;
    }
    row = {text.substr(0, end), &cells, row.end_cell,
           static_cast<std::uint32_t>(cells.bounds.size() - 1)};
    if (cells.is_in_row || (lines > 1 && !has_line_breaks_in_quotes(row))) {
      records.unclosed.push_back(row);
    } else if (cells.bounds[row.end_cell] > cells.bounds[row.first_cell]) {
      records.rows.push_back(row);
    }
  }
  return records;
}

}  // namespace

Records split_records(std::string_view text, char delimiter) {
  std::vector<std::string_view> chunks;
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(chunks.back().size())) {
    chunks.push_back(rest.substr(0, end_of_line(rest, chunk_bytes)));
  }
  std::vector<Records> parts(chunks.size());
  const auto split = [&](Index at) { parts[at] = split_chunk(chunks[at], text.data(), delimiter); };
  parallel_each(size_of(chunks), split, 1);
  Records all;
  for (Records& part : parts) {
    if (!part.unclosed.empty()) {
      // The cut may have gone through a quoted cell, which only reading from the start can tell.
      return split_chunk(text, text.data(), delimiter);
    }
    all.rows.insert(all.rows.end(), part.rows.begin(), part.rows.end());
    all.cells.push_back(std::move(part.cells[0]));
  }
  return all;
}

}  // namespace manifold
