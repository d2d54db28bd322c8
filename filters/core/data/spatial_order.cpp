#include "core/data/spatial_order.h"

#include <tbb/parallel_sort.h>

#include <limits>
#include <utility>

#include "core/base/parallel.h"

namespace manifold {
namespace {

// Puts two zero bits between each two of the low 21.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits = (bits | bits << 32U) & 0x1f00000000ffffU;
  bits = (bits | bits << 16U) & 0x1f0000ff0000ffU;
  bits = (bits | bits << 8U) & 0x100f00f00f00f00fU;
  bits = (bits | bits << 4U) & 0x10c30c30c30c30c3U;
  return (bits | bits << 2U) & 0x1249249249249249U;
}

}  // namespace

std::vector<Id> spatial_order(const Matrix& points) {
  const auto leading = points.leftCols(std::min<Index>(3, points.cols()));
  const RowVector low = leading.colwise().minCoeff();
  constexpr double steps = (1U << 21U) - 1;
  const double extent = (leading.colwise().maxCoeff() - low).maxCoeff();
  const double scale = extent > std::numeric_limits<float>::min() ? steps / extent : 0;

  using Entry = std::pair<std::uint64_t, Id>;
  std::vector<Entry> entries(points.rows());
  parallel_each(points.rows(), [&](Index row) {
    std::uint64_t key = 0;
    for (Index axis = 0; axis < low.size(); ++axis) {
      const double step = (points(row, axis) - low[axis]) * scale;
      key = key << 1U | spread_bits(static_cast<std::uint64_t>(step));
    }
    entries[row] = {key, static_cast<Id>(row)};
  });
  tbb::parallel_sort(entries, [&](const Entry& first, const Entry& second) {
    if (first.first != second.first) {
      return first.first < second.first;
    }
    const double* row = points.row(first.second).data();
    const auto [one, other] =
        std::mismatch(row, row + points.cols(), points.row(second.second).data());
    return one == row + points.cols() ? first.second < second.second : *one < *other;
  });
  std::vector<Id> order(entries.size());
  parallel_each(size_of(order), [&](Index place) { order[place] = entries[place].second; });
  return order;
}

}  // namespace manifold
