#include "core/linalg/sweeps.h"

#include <hwy/aligned_allocator.h>

#include "core/base/parallel.h"
#include "core/base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/linalg/sweeps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace manifold::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// `values` has a vector for each row.
template <class Tag>
void sweep_rows(Tag tag, const SparseFactor factor, Index count, double* values) {
  const auto row = [&](Index index) { return values + index * hn::MaxLanes(tag); };
  const auto minus = [&](int entry, hn::Vec<Tag> times, hn::Vec<Tag> from) HWY_ATTR {
    return hn::NegMulAdd(hn::Set(tag, factor.entries[entry]), times, from);
  };
  for (Index column = 0; column < count; ++column) {
    const auto held = hn::Load(tag, row(column));
    for (int entry = factor.starts[column], end = factor.starts[column + 1]; entry < end; ++entry) {
      double* target = row(factor.rows[entry]);
      hn::Store(minus(entry, held, hn::Load(tag, target)), tag, target);
    }
  }
  for (Index column = count; column-- > 0;) {
    const auto solved = [&](int entry) HWY_ATTR { return hn::Load(tag, row(factor.rows[entry])); };
    // Two sums hide each other's latency. The rows that were solved last come last.
    auto even = hn::Mul(hn::Load(tag, row(column)), hn::Set(tag, 1 / factor.diagonal[column]));
    auto odd = hn::Zero(tag);
    int entry = factor.starts[column + 1];
    for (; entry >= factor.starts[column] + 2; entry -= 2) {
      even = minus(entry - 1, solved(entry - 1), even);
      odd = minus(entry - 2, solved(entry - 2), odd);
    }
    if (entry > factor.starts[column]) {
      even = minus(entry - 1, solved(entry - 1), even);
    }
    hn::Store(hn::Add(even, odd), tag, row(column));
  }
}

template <int Width>
void sweep_by(const SparseFactor& factor, Matrix& columns) {
  constexpr hn::CappedTag<double, Width> tag;
  constexpr auto lanes = static_cast<Index>(hn::MaxLanes(tag));
  parallel_blocks(columns.cols(), lanes, [&](Index begin, Index end) HWY_ATTR {
    const auto values = hwy::AllocateAligned<double>(lanes * columns.rows());
    for (Index row = 0; row < columns.rows(); ++row) {
      for (Index lane = 0; lane < lanes; ++lane) {
        values[factor.places[row] * lanes + lane] = columns(row, std::min(begin + lane, end - 1));
      }
    }
    sweep_rows(tag, factor, columns.rows(), values.get());
    for (Index row = 0; row < columns.rows(); ++row) {
      for (Index lane = 0; lane < lanes; ++lane) {
        columns(row, std::min(begin + lane, end - 1)) = values[factor.places[row] * lanes + lane];
      }
    }
  });
}

void sweep_columns(const SparseFactor& factor, Matrix& columns) {
  constexpr std::array by_width{sweep_by<1>, sweep_by<1>, sweep_by<2>,
                                sweep_by<4>, sweep_by<4>, sweep_by<8>};
  by_width[std::min(columns.cols(), size_of(by_width) - 1)](factor, columns);
}

}  // namespace
}  // namespace manifold::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manifold {

HWY_EXPORT(sweep_columns);

void sweep(const SparseFactor& factor, Matrix& columns) {
  if (columns.size() > 0) {
    HWY_DYNAMIC_DISPATCH(sweep_columns)(factor, columns);
  }
}

}  // namespace manifold
#endif
