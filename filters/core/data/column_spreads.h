#pragma once

#include <vector>

#include "core/data/features.h"

namespace manifold {

/// The finite values of each column. One that has none is taken for a constant 0.
struct ColumnSpreads {
  RowVector low;
  RowVector high;
  RowVector mean;
  /// The standard deviation; 0 for a column that varies by round-off only.
  RowVector deviation;
};

/// A fill value, such as -9999 or 1e37, is a column's least or largest and far from all others.
enum class FillValues { counted, ignored };

ColumnSpreads measure_columns(const Features& features, const std::vector<Id>& rows,
                              FillValues fill_values = FillValues::counted);

/// The rows of some width to read at a time, so that they fit the second-level cache.
constexpr Index tile_values = 32768;
inline Index rows_per_tile(Index width) { return std::max<Index>(1, tile_values / (width + 1)); }

}  // namespace manifold
