#include "text/records.h"

#include <csv.h>

#include <algorithm>
#include <new>

#include "core/base/parallel.h"

namespace manifold {
namespace {

/// Large enough to hide the cost of a task, small enough to stay in cache.
constexpr std::size_t chunk_bytes = 1 << 20;

/// Cuts at line ends outside quotes, so that the pieces can be split independently.
std::vector<std::string_view> cut_into_chunks(std::string_view text) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    std::size_t end = 0;
    Index quotes = 0;
    do {
      const std::size_t next = end_of_line(text, std::max(end, chunk_bytes));
      quotes += std::count(text.begin() + end, text.begin() + next, '"');
      end = next;
    } while (quotes % 2 != 0 && end < text.size());
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  return pieces;
}

/// Owns a libcsv parser.
struct Parser : csv_parser {
  Parser(std::string_view text, char delimiter, unsigned char options) : csv_parser() {
    csv_init(this, options);
    csv_set_delim(this, delimiter);
    // The default step of 128 bytes would reallocate a long cell thousands of times.
    csv_set_blk_size(this, std::min(text.size() + 1, chunk_bytes));
  }
  Parser(const Parser&) = delete;
  Parser& operator=(const Parser&) = delete;
  ~Parser() { csv_free(this); }
};

bool is_strictly_quoted(std::string_view row, char delimiter) {
  Parser parser(row, delimiter, CSV_STRICT | CSV_STRICT_FINI);
  return csv_parse(&parser, row.data(), row.size(), nullptr, nullptr, nullptr) == row.size() &&
         csv_fini(&parser, nullptr, nullptr, nullptr) == 0;
}

}  // namespace

/// Splits one chunk. Lines are counted from the start of the chunk.
class Records::Splitter {
 public:
  struct Row {
    Index first_cell;
    Index cells;
    Index line;
  };

  std::vector<Row> rows;
  Index lines = 0;
  Index open_quote_line = 0;

  void split(std::string_view text, char delimiter, Chunk& chunk) {
    chunk_ = &chunk;
    delimiter_ = delimiter;
    chunk.bytes.reserve(text.size());
    Parser parser(text, delimiter, CSV_REPALL_NL);
    // Line by line, since libcsv does not say where a row starts.
    for (std::size_t from = 0; from < text.size();) {
      const std::string_view line = text.substr(from, end_of_line(text, from) - from);
      row_text_ = {row_text_.empty() ? line.data() : row_text_.data(),
                   row_text_.size() + line.size()};
      ++lines;
      if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, this) != line.size()) {
        throw std::bad_alloc();
      }
      from += line.size();
    }
    csv_fini(&parser, add_cell, end_row, this);
  }

 private:
  static void add_cell(void* cell, std::size_t size, void* splitter) {
    auto& self = *static_cast<Splitter*>(splitter);
    if (size > 0 || self.delimiter_ != ' ') {
      self.chunk_->bytes.append(static_cast<const char*>(cell), size);
      self.chunk_->bounds.push_back(static_cast<std::uint32_t>(self.chunk_->bytes.size()));
    }
  }

  static void end_row(int terminator, void* splitter) {
    auto& self = *static_cast<Splitter*>(splitter);
    // A stray quote, as in 5", is harmless within a line, but must not join lines unnoticed.
    const bool joins_lines = self.lines > self.row_line_ || terminator != '\n';
    if (joins_lines && self.open_quote_line == 0 &&
        !is_strictly_quoted(self.row_text_, self.delimiter_)) {
      self.open_quote_line = self.row_line_;
    }
    const Index end_cell = size_of(self.chunk_->bounds) - 1;
    if (self.chunk_->bounds[end_cell] > self.chunk_->bounds[self.row_cell_]) {
      self.rows.push_back({self.row_cell_, end_cell - self.row_cell_, self.row_line_});
    }
    self.row_cell_ = end_cell;
    self.row_line_ = self.lines + 1;
    self.row_text_ = {};
  }

  Chunk* chunk_ = nullptr;
  char delimiter_ = 0;
  Index row_cell_ = 0;
  Index row_line_ = 1;
  std::string_view row_text_;
};

Index Record::used_size() const {
  return std::lower_bound(bounds_, bounds_ + size_, bounds_[size_]) - bounds_;
}

Records::Records(std::string_view text, char delimiter) {
  const std::vector<std::string_view> pieces = cut_into_chunks(text);
  chunks_.resize(pieces.size());
  std::vector<Splitter> splitters(pieces.size());
  const auto split = [&](Index piece) {
    // Filled locally: neighbours in the vectors would share cache lines between threads.
    Splitter splitter;
    Chunk chunk;
    splitter.split(pieces[piece], delimiter, chunk);
    splitters[piece] = std::move(splitter);
    chunks_[piece] = std::move(chunk);
  };
  parallel_each(size_of(pieces), split, 1);

  Index lines_before = 0;
  for (Index piece = 0; piece < size_of(pieces); ++piece) {
    const Chunk& chunk = chunks_[piece];
    const Splitter& splitter = splitters[piece];
    for (const Splitter::Row& row : splitter.rows) {
      rows_.emplace_back(chunk.bytes.data(), chunk.bounds.data() + row.first_cell, row.cells,
                         lines_before + row.line);
    }
    if (open_quote_line_ == 0 && splitter.open_quote_line != 0) {
      open_quote_line_ = lines_before + splitter.open_quote_line;
    }
    lines_before += splitter.lines;
  }
}

}  // namespace manifold
