#include "core/data/column_spreads.h"

#include <cmath>
#include <limits>

#include "core/base/parallel.h"

namespace manifold {
namespace {

// Calls visit(column, value) for each finite value; different columns go to different threads.
template <class Visit>
void visit_values(const Features& features, const std::vector<Id>& rows, const Visit& visit) {
  constexpr Index columns_per_task = 512;
  parallel_blocks(features.width(), columns_per_task, [&](Index begin, Index end) {
    const Index step = rows_per_tile(end - begin);
    Matrix tile;
    for (Index first = 0; first < size_of(rows); first += step) {
      tile.resize(std::min(step, size_of(rows) - first), end - begin);
      features.read_chosen(rows, {first, tile.rows(), begin, tile.cols()}, tile.data());
      for (Index row = 0; row < tile.rows(); ++row) {
        for (Index column = begin; column < end; ++column) {
          if (const double value = tile(row, column - begin); std::isfinite(value)) {
            visit(column, value);
          }
        }
      }
    }
  });
}

// A column of round-off about zero, such as z after a rotation and its inverse, can only be told
// from a real one by the size of the other columns.
void silence_round_off_about_zero(ColumnSpreads& spreads) {
  constexpr double noise_share = 16 * std::numeric_limits<double>::epsilon();
  const double noise = noise_share * spreads.deviation.maxCoeff();
  auto deviation = spreads.deviation.array();
  deviation = (deviation < noise && spreads.mean.array().abs() < deviation).select(0, deviation);
}

// Narrows each column's range to the values between its ends, where an end is a fill value.
void exclude_fill_values(const Features& features, const std::vector<Id>& rows, RowVector& low,
                         RowVector& high) {
  // In ranges of the other values.
  constexpr double far = 100;
  RowVector inner_low = high;
  RowVector inner_high = low;
  visit_values(features, rows, [&](Index column, double value) {
    if (value > low[column] && value < high[column]) {
      inner_low[column] = std::min(inner_low[column], value);
      inner_high[column] = std::max(inner_high[column], value);
    }
  });
  const Eigen::Array<double, 1, Eigen::Dynamic> reach = far * (inner_high - inner_low);
  low = (reach > 0 && (inner_low - low).array() > reach).select(inner_low, low);
  high = (reach > 0 && (high - inner_high).array() > reach).select(inner_high, high);
}

}  // namespace

ColumnSpreads measure_columns(const Features& features, const std::vector<Id>& rows,
                              FillValues fill_values) {
  // Values within this many roundings of each other are one value, computed in different ways.
  constexpr double roundings = 8;
  const RowVector zeros = RowVector::Zero(features.width());
  RowVector low = zeros.array() + INFINITY;
  RowVector high = -low;
  visit_values(features, rows, [&](Index column, double value) {
    low[column] = std::min(low[column], value);
    high[column] = std::max(high[column], value);
  });
  low = low.array().isFinite().select(low, 0);
  high = high.array().isFinite().select(high, 0);
  if (fill_values == FillValues::ignored) {
    exclude_fill_values(features, rows, low, high);
  }

  // The values are drawn into [-1, 1], so that their squares neither overflow nor vanish.
  const RowVector middle = low / 2 + high / 2;
  const RowVector reach = high / 2 - low / 2;
  const RowVector noise = roundings * features.round_off().cwiseProduct(middle.cwiseAbs());
  const RowVector shrink = (reach.array() > noise.array() + std::numeric_limits<double>::min())
                               .select(reach.cwiseInverse(), 0);
  RowVector count = zeros;
  RowVector mean = zeros;
  RowVector squares = zeros;
  visit_values(features, rows, [&](Index column, double value) {
    if (value >= low[column] && value <= high[column]) {
      const double drawn = (value - middle[column]) * shrink[column];
      ++count[column];
      mean[column] += drawn;
      squares[column] += drawn * drawn;
    }
  });
  mean.array() /= count.array().max(1);
  squares.array() /= count.array().max(1);
  ColumnSpreads spreads{low, high, middle + mean.cwiseProduct(reach),
                        (squares - mean.cwiseAbs2()).cwiseMax(0).cwiseSqrt().cwiseProduct(reach)};
  silence_round_off_about_zero(spreads);
  return spreads;
}

}  // namespace manifold
