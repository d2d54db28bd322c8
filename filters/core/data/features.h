#pragma once

#include <functional>
#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// A rectangle of rows and columns.
struct Window {
  Index first_row;
  Index rows;
  Index first_column;
  Index columns;
};

/// Some columns of the caller's data, which is neither copied nor changed.
struct FeatureArray {
  /// Writes a window to `out`, whose rows are `stride` apart. Called from several threads at once.
  using Reader = std::function<void(const Window& window, double* out, Index stride)>;

  Index width = 0;
  Reader read;
  /// The relative round-off of the stored type, to tell a constant column from a varying one.
  double round_off = Eigen::NumTraits<double>::epsilon();

  /// Views row-major values of any arithmetic type.
  template <class Value>
  static FeatureArray view(const Value* values, Index width) {
    const auto read = [values, width](const Window& window, double* out, Index stride) {
      const Value* row = values + window.first_row * width + window.first_column;
      for (Index count = 0; count < window.rows; ++count, row += width, out += stride) {
        for (Index column = 0; column < window.columns; ++column) {
          out[column] = static_cast<double>(row[column]);
        }
      }
    };
    using Stored = std::conditional_t<std::is_same_v<Value, float>, float, double>;
    return {width, read, Eigen::NumTraits<Stored>::epsilon()};
  }
};

/// The caller's samples as one matrix: blocks stacked by rows, each a row of arrays.
/// The data must outlive this view; no result refers to it.
class Features {
 public:
  Features() = default;
  explicit Features(const Matrix& values);
  explicit Features(Matrix&& values) = delete;

  /// Throws InputError if the block's width differs from that of the earlier blocks.
  void add_block(Index rows, std::vector<FeatureArray> arrays);

  /// From now on, these rows, which rise, read as NaN.
  void hide(std::vector<Id> rows) { hidden_ = std::move(rows); }
  [[nodiscard]] const std::vector<Id>& hidden_rows() const { return hidden_; }

  [[nodiscard]] Index rows() const { return block_starts_.back(); }
  [[nodiscard]] Index width() const { return width_; }
  /// The first row of each block, then the number of rows.
  [[nodiscard]] const std::vector<Index>& block_starts() const { return block_starts_; }

  /// The relative round-off of each column.
  [[nodiscard]] RowVector round_off() const;

  /// Writes a window to `out`, row after row.
  void read(const Window& window, double* out) const;
  /// The same for a window of the matrix that the `chosen` rows form.
  void read_chosen(const std::vector<Id>& chosen, const Window& window, double* out) const;
  [[nodiscard]] Matrix read_all() const;

 private:
  std::vector<std::vector<FeatureArray>> blocks_;
  std::vector<Index> block_starts_{0};
  std::vector<Id> hidden_;
  Index width_ = 0;
};

}  // namespace manifold
