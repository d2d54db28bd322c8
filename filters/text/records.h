#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Just past the end of the line that holds `from`, in a text that is not empty.
inline std::size_t end_of_line(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size() - 1) + 1;
}

/// The cells of a stretch of text, end to end and without their quotes.
struct alignas(64) CellText {  // Threads fill them side by side.
  const char* start_of_file;
  char delimiter;
  std::string bytes{};
  std::vector<std::uint32_t> bounds{0};
  bool is_in_row = false;
};

/// One row of delimited text. It points into the text and the Records that it came from.
struct Record {
  std::string_view text;  ///< As in the file, with its line end.
  const CellText* cells;
  std::uint32_t first_cell;
  std::uint32_t end_cell;

  [[nodiscard]] Index size() const { return end_cell - first_cell; }
  /// The size without the empty cells at the end.
  [[nodiscard]] Index used_size() const {
    const std::uint32_t* bounds = &cells->bounds[first_cell];
    return std::lower_bound(bounds, bounds + size(), bounds[size()]) - bounds;
  }
  /// "Line 3", to start a message.
  [[nodiscard]] std::string line() const {
    return "Line " + std::to_string(std::count(cells->start_of_file, text.data(), '\n') + 1);
  }
  /// A cell past the end of the row is empty.
  std::string_view operator[](Index cell) const {
    const std::uint32_t* bound = &cells->bounds[first_cell + std::min(cell, size())];
    return {cells->bytes.data() + bound[0], cell < size() ? bound[1] - bound[0] : 0};
  }
};

/// Delimited text cut into rows and cells. Rows with no filled cell are left out.
struct Records {
  std::vector<Record> rows;
  std::vector<Record> unclosed;  ///< Rows with a quote that swallows the lines after it.
  std::vector<std::unique_ptr<CellText>> cells;
};

/// Lines end in '\n'. A space as delimiter stands for any run of spaces.
Records split_records(std::string_view text, char delimiter);

}  // namespace manifold
