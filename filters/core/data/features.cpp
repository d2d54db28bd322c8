#include "core/data/features.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "core/base/errors.h"
#include "core/base/parallel.h"

namespace manifold {

Features::Features(const Matrix& values) {
  add_block(values.rows(), {FeatureArray::view(values.data(), values.cols())});
}

void Features::add_block(Index rows, std::vector<FeatureArray> arrays) {
  Index width = 0;
  for (const FeatureArray& array : arrays) {
    width += array.width;
  }
  if (!blocks_.empty() && width != width_) {
    throw InputError("Block " + std::to_string(blocks_.size()) + " has " + std::to_string(width) +
                     " features, but the blocks before it have " + std::to_string(width_) + ".");
  }
  width_ = width;
  blocks_.push_back(std::move(arrays));
  block_starts_.push_back(block_starts_.back() + rows);
}

RowVector Features::round_off() const {
  RowVector coarsest = RowVector::Zero(width_);
  for (const auto& block : blocks_) {
    Index column = 0;
    for (const FeatureArray& array : block) {
      auto columns = coarsest.segment(column, array.width);
      columns = columns.cwiseMax(array.round_off);
      column += array.width;
    }
  }
  return coarsest;
}

void Features::read(const Window& window, double* out) const {
  const Index end_row = window.first_row + window.rows;
  const Index end_column = window.first_column + window.columns;
  auto block = std::upper_bound(block_starts_.begin(), block_starts_.end(), window.first_row) -
               block_starts_.begin() - 1;
  for (Index row = window.first_row; row < end_row; row = block_starts_[++block]) {
    const Index rows = std::min(end_row, block_starts_[block + 1]) - row;
    Index array_start = 0;
    for (const FeatureArray& array : blocks_[block]) {
      const Index from = std::max(window.first_column, array_start);
      const Index to = std::min(end_column, array_start + array.width);
      if (from < to && rows > 0) {
        array.read({row - block_starts_[block], rows, from - array_start, to - from},
                   out + (row - window.first_row) * window.columns + from - window.first_column,
                   window.columns);
      }
      array_start += array.width;
    }
  }
  for (auto row = std::lower_bound(hidden_.begin(), hidden_.end(), window.first_row);
       row != hidden_.end() && *row < end_row; ++row) {
    std::fill_n(out + (*row - window.first_row) * window.columns, window.columns, NAN);
  }
}

// Consecutive rows are read in one call.
void Features::read_chosen(const std::vector<Id>& chosen, const Window& window, double* out) const {
  const Id* ids = chosen.data() + window.first_row;
  for (Index begin = 0, end = 1; begin < window.rows; begin = end++) {
    while (end < window.rows && ids[end] == ids[end - 1] + 1) {
      ++end;
    }
    read({ids[begin], end - begin, window.first_column, window.columns},
         out + begin * window.columns);
  }
}

Matrix Features::read_all() const {
  // Few enough rows that their output stays in cache while each array writes its columns.
  constexpr Index rows_per_task = 128;
  Matrix values(rows(), width_);
  parallel_blocks(rows(), rows_per_task, [&](Index begin, Index end) {
    read({begin, end - begin, 0, width_}, values.data() + begin * width_);
  });
  return values;
}

}  // namespace manifold
