#include "core/data/row_distances.h"

#include <cmath>
#include <utility>

#include "core/base/reported_blocks.h"
#include "core/data/distance_matrix.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// A panel of this depth stays in the second-level cache.
constexpr Index tile_columns = 1024;

Matrix read_tile(const NormalizedRows& rows, Index begin, Index end, Index first_column) {
  Matrix tile(end - begin, std::min(tile_columns, rows.width() - first_column));
  rows.read({begin, tile.rows(), first_column, tile.cols()}, tile.data());
  draw_in(tile);
  return tile;
}

// Unlike Eigen's, the kernel's order of summing does not depend on where a row lies in memory.
RowVector row_squares(const Matrix& tile) {
  const RowVector origin = RowVector::Zero(tile.cols());
  return RowVector::NullaryExpr(tile.rows(), [&](Index row) {
    return simd::squared_distance(&tile(row, 0), origin.data(), tile.cols());
  });
}

}  // namespace

RowDistances::RowDistances(const Features& fitted, const Normalization& normalization,
                           std::vector<Id> targets)
    : normalization_(normalization), targets_(fitted, normalization, std::move(targets)) {
  // Targets of up to 128 MB are arranged once; the rest is read again for each block of rows.
  constexpr Index kept_values = 1 << 24;
  const Index kept_columns =
      std::min(normalization.offset.size(), kept_values / (1 + size_of(targets_.rows())));
  kept_tiles_.resize((kept_columns + tile_columns - 1) / tile_columns);
  parallel_each(
      size_of(kept_tiles_), [&](Index tile) { kept_tiles_[tile] = tile_at(tile * tile_columns); },
      1);
}

RowDistances::Tile RowDistances::tile_at(Index first_column) const {
  const Matrix values = read_tile(targets_, 0, size_of(targets_.rows()), first_column);
  return {PackedRows<double>(values), row_squares(values)};
}

Matrix RowDistances::measure(const NormalizedRows& rows, Index begin, Index end) const {
  const Index count = size_of(targets_.rows());
  const auto measure_tiles = [&](Index first, Index last) {
    // What is left of the squares below this share is round-off: equal rows are exactly 0 apart.
    constexpr double round_off = tile_columns * Eigen::NumTraits<double>::epsilon();
    Matrix squared = Matrix::Zero(end - begin, count);
    Matrix products;
    for (Index index = first; index < last; ++index) {
      const bool is_kept = index < size_of(kept_tiles_);
      const Tile fresh = is_kept ? Tile() : tile_at(index * tile_columns);
      const Tile& tile = is_kept ? kept_tiles_[index] : fresh;
      const Matrix values = read_tile(rows, begin, end, index * tile_columns);
      const RowVector squares = row_squares(values);
      tile.values.multiply(values, count, products);
      for (Index row = 0; row < values.rows(); ++row) {
        squared.row(row).array() += ((1 - round_off) * (tile.squares.array() + squares[row]) -
                                     2 * products.row(row).head(count).array())
                                        .max(0);
      }
    }
    return squared;
  };
  // Very wide rows are few, so their columns are split between threads.
  constexpr Index parts = 16;
  const Index tiles = (rows.width() + tile_columns - 1) / tile_columns;
  if (tiles <= parts) {
    return measure_tiles(0, tiles);
  }
  return parallel_sum(tiles, 1 + tiles / parts, Matrix(Matrix::Zero(end - begin, count)),
                      measure_tiles);
}

void RowDistances::visit(const Features& rows, const Progress& progress,
                         const Visitor& visitor) const {
  if (normalization_.offset.size() == 0) {
    visit_given(rows, visitor);
    return;
  }
  const NormalizedRows usable(rows, normalization_, finite_rows(rows));
  // The result of a block stays in cache; wider rows need more to outweigh reading the targets.
  constexpr Index least_block = 12;
  constexpr Index largest_block = 240;
  constexpr Index columns_per_step = 128;
  const Index block = std::min(largest_block, least_block * (1 + rows.width() / columns_per_step));
  reported_blocks(size_of(usable.rows()), block, progress, "Measuring distances",
                  [&](Index begin, Index end) {
                    Matrix squared = measure(usable, begin, end);
                    const Id* ids = usable.rows().data();
                    visitor({ids + begin, ids + end}, squared);
                  });
}

void RowDistances::visit_given(const Features& rows, const Visitor& visitor) const {
  constexpr Index rows_per_task = 16;
  const auto read = [&](Index index) {
    RowVector given(rows.width());
    rows.read({index, 1, 0, rows.width()}, given.data());
    Matrix distances = given(targets_.rows()) / normalization_.unit;
    if (!distances.allFinite()) {
      return;
    }
    if (distances.minCoeff() < -negative_round_off) {
      throw InputError("Row " + std::to_string(index) + " has a negative precomputed distance.");
    }
    draw_in(distances);
    distances = distances.cwiseAbs2();
    const auto row = static_cast<Id>(index);
    visitor({&row, &row + 1}, distances);
  };
  parallel_each(rows.rows(), read, rows_per_task);
}

void draw_in(Matrix& values) { values = values.cwiseMin(largest_value).cwiseMax(-largest_value); }

Features chosen_rows(const Features& features, std::vector<Id> rows) {
  const Index count = size_of(rows);
  // The only array of a block fills whole rows of the output, so the stride is the window's width.
  const auto read = [&features, rows = std::move(rows)](const Window& window, double* out,
                                                        Index /*stride*/) {
    features.read_chosen(rows, window, out);
  };
  Features chosen;
  chosen.add_block(count, {{features.width(), read, features.round_off().maxCoeff()}});
  return chosen;
}

}  // namespace manifold
