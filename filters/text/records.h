#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// Just past the end of the line that holds `from`, in a text that is not empty.
inline std::size_t end_of_line(std::string_view text, std::size_t from) {
  return std::min(text.find('\n', from), text.size() - 1) + 1;
}

/// One row of delimited text, without its quotes. It points into the Records that it came from.
class Record {
 public:
  Record(const char* bytes, const std::uint32_t* bounds, Index size, Index line)
      : bytes_(bytes), bounds_(bounds), size_(size), line_(line) {}

  [[nodiscard]] Index size() const { return size_; }
  /// The size without the empty cells at the end.
  [[nodiscard]] Index used_size() const;
  /// The line on which the row starts, counted from 1.
  [[nodiscard]] Index line() const { return line_; }

  /// A cell past the end of the row is empty.
  std::string_view operator[](Index cell) const {
    return cell < size_
               ? std::string_view(bytes_ + bounds_[cell], bounds_[cell + 1] - bounds_[cell])
               : std::string_view();
  }

 private:
  const char* bytes_;
  const std::uint32_t* bounds_;
  Index size_;
  Index line_;
};

/// Delimited text cut into rows and cells. Rows with no filled cell are left out.
class Records {
 public:
  /// Cells are addressed with 32 bits.
  static constexpr std::uintmax_t max_bytes = 4'000'000'000;

  /// Lines end in '\n'. A run of spaces counts as one delimiter.
  Records(std::string_view text, char delimiter);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  [[nodiscard]] const std::vector<Record>& rows() const { return rows_; }
  /// The first line with a quote that swallows the lines after it, or 0.
  [[nodiscard]] Index open_quote_line() const { return open_quote_line_; }

 private:
  struct Chunk {
    std::string bytes;
    std::vector<std::uint32_t> bounds{0};
  };
  class Splitter;

  std::vector<Chunk> chunks_;
  std::vector<Record> rows_;
  Index open_quote_line_ = 0;
};

}  // namespace manifold
