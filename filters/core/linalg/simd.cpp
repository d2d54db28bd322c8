#include "core/linalg/simd.h"

#include <algorithm>
#include <limits>

#include "core/base/parallel.h"
#include "core/base/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/linalg/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This header must come after the two above.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace manifold::simd::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace hn = hwy::HWY_NAMESPACE;

// Six rows by two vectors fill, with their operands, the 16 registers of AVX2.
constexpr int tile_rows = 6;

template <class Real>
HWY_INLINE void multiply_tile(const ProductJob<Real>& job, Index row, Index column) {
  const hn::ScalableTag<Real> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  constexpr Index panel = panel_rows<Real>;
  const Real* right = job.panels + column / panel * panel * job.depth + column % panel;
  std::array<const Real*, tile_rows> left{};
  std::array<hn::Vec<decltype(tag)>, tile_rows> low;
  std::array<hn::Vec<decltype(tag)>, tile_rows> high;
  for (int line = 0; line < tile_rows; ++line) {
    left[line] = job.left + std::min(row + line, job.left_rows - 1) * job.left_stride;
    low[line] = high[line] = hn::Zero(tag);
  }
  for (Index term = 0; term < job.depth; ++term, right += panel) {
    const auto right_low = hn::LoadU(tag, right);
    const auto right_high = hn::LoadU(tag, right + lanes);
    for (int line = 0; line < tile_rows; ++line) {
      const auto factor = hn::Set(tag, left[line][term]);
      low[line] = hn::MulAdd(factor, right_low, low[line]);
      high[line] = hn::MulAdd(factor, right_high, high[line]);
    }
  }
  for (int line = 0; line < tile_rows; ++line) {
    Real* out = job.out + std::min(row + line, job.left_rows - 1) * job.out_stride + column;
    hn::StoreU(low[line], tag, out);
    hn::StoreU(high[line], tag, out + lanes);
  }
}

template <class Real>
void multiply_tiles(const ProductJob<Real>& job) {
  const auto tile_columns = static_cast<Index>(2 * hn::Lanes(hn::ScalableTag<Real>()));
  for (Index column = 0; column < job.panel_count * panel_rows<Real>; column += tile_columns) {
    for (Index row = 0; row < job.left_rows; row += tile_rows) {
      multiply_tile(job, row, column);
    }
  }
}

void multiply_floats(const ProductJob<float>& job) { multiply_tiles(job); }
void multiply_doubles(const ProductJob<double>& job) { multiply_tiles(job); }

double sum_squared_gaps(const double* first, const double* second, Index length) {
  const hn::ScalableTag<double> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  auto sums = hn::Zero(tag);
  Index term = 0;
  for (; term + lanes <= length; term += lanes) {
    const auto gap = hn::Sub(hn::LoadU(tag, first + term), hn::LoadU(tag, second + term));
    sums = hn::MulAdd(gap, gap, sums);
  }
  double sum = hn::GetLane(hn::SumOfLanes(tag, sums));
  for (; term < length; ++term) {
    sum += (first[term] - second[term]) * (first[term] - second[term]);
  }
  return sum;
}

// `axes` has a column for each target, and so has `squared`.
void square_gaps(const Matrix& from, const Matrix& axes, Matrix& squared) {
  const auto fill = [&](auto tag, Index begin) HWY_ATTR {
    const auto lanes = static_cast<Index>(hn::Lanes(tag));
    const Index count = axes.cols();
    const Index width = axes.rows();
    const Index end = count / lanes * lanes;
    for (Index row = 0; row < from.rows(); ++row) {
      const double* place = &from(row, 0);
      const double* targets = axes.data();
      double* out = squared.data() + row * count;
      for (Index target = begin; target < end; target += lanes) {
        auto sum = hn::Zero(tag);
        for (Index axis = 0; axis < width; ++axis) {
          const auto gap =
              hn::Sub(hn::LoadU(tag, targets + axis * count + target), hn::Set(tag, place[axis]));
          sum = hn::MulAdd(gap, gap, sum);
        }
        hn::StoreU(sum, tag, out + target);
      }
    }
    return end;
  };
  fill(hn::CappedTag<double, 1>(), fill(hn::ScalableTag<double>(), 0));
}

double add_and_sum_products(double* values, double factor, const double* added, const double* next,
                            Index length) {
  const hn::ScalableTag<double> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  const auto add = [&](auto some, Index term, auto sums) HWY_ATTR {
    const auto sum = hn::MulAdd(hn::Set(some, factor), hn::LoadU(some, added + term),
                                hn::LoadU(some, values + term));
    hn::StoreU(sum, some, values + term);
    return hn::MulAdd(sum, hn::LoadU(some, next + term), sums);
  };
  auto even = hn::Zero(tag);
  auto odd = even;
  Index term = 0;
  for (; term + 2 * lanes <= length; term += 2 * lanes) {
    even = add(tag, term, even);
    odd = add(tag, term + lanes, odd);
  }
  const hn::CappedTag<double, 1> one;
  auto rest = hn::Zero(one);
  for (; term < length; ++term) {
    rest = add(one, term, rest);
  }
  return hn::GetLane(hn::SumOfLanes(tag, hn::Add(even, odd))) + hn::GetLane(rest);
}

Index scan_below(const float* values, Index count, float bound, Id* places) {
  const hn::ScalableTag<float> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  Index found = 0;
  for (Index start = 0; start < count; start += lanes) {
    if (start + lanes <= count &&
        hn::AllFalse(tag, hn::Lt(hn::LoadU(tag, values + start), hn::Set(tag, bound)))) {
      continue;
    }
    for (Index place = start; place < std::min(count, start + lanes); ++place) {
      places[found] = static_cast<Id>(place);
      found += static_cast<Index>(values[place] < bound);
    }
  }
  return found;
}

void exponentiate_values(double* values, Index count, double factor) {
  const hn::ScalableTag<double> tag;
  const auto lanes = static_cast<Index>(hn::Lanes(tag));
  // Smaller results would be subnormal in later products, which is slow.
  const auto least = hn::Set(tag, -200);
  const auto apply = [&](double* some) HWY_ATTR {
    const auto exponent = hn::Mul(hn::LoadU(tag, some), hn::Set(tag, factor));
    hn::StoreU(hn::Exp(tag, hn::Max(exponent, least)), tag, some);
  };
  const Index whole = count / lanes * lanes;
  for (Index first = 0; first < whole; first += lanes) {
    apply(values + first);
  }
  std::array<double, panel_rows<double>> rest{};
  std::copy(values + whole, values + count, rest.begin());
  apply(rest.data());
  std::copy_n(rest.begin(), count - whole, values + whole);
}

// Each lane is one point. Taking the others in groups keeps their weights in registers.
// weigh(squared distance plus `floor`, mass, sum) adds to the sum, and returns the gap's weight.
template <class Weigh>
HWY_INLINE void sum_pair_lanes(const PairJob job, double floor, const Weigh& weigh) {
  constexpr int group = 8;
  const hn::ScalableTag<double> tag;
  for (Index point = job.begin; point < job.end; point += static_cast<Index>(hn::Lanes(tag))) {
    for (Index axis = 0; axis < job.width; ++axis) {
      hn::StoreU(hn::Zero(tag), tag, job.push + axis * job.stride + point);
    }
    auto sum = hn::Zero(tag);
    for (Index first = 0; first < job.count; first += group) {
      const auto gap = [&](Index axis, int other) HWY_ATTR {
        const double* values = job.axes + axis * job.stride;
        return hn::Sub(hn::LoadU(tag, values + point), hn::Set(tag, values[first + other]));
      };
      std::array<hn::Vec<decltype(tag)>, group> weights;
      weights.fill(hn::Set(tag, floor));
      for (Index axis = 0; axis < job.width; ++axis) {
        for (int other = 0; other < group; ++other) {
          weights[other] = hn::MulAdd(gap(axis, other), gap(axis, other), weights[other]);
        }
      }
      for (int other = 0; other < group; ++other) {
        weights[other] = weigh(weights[other], hn::Set(tag, job.masses[first + other]), sum);
      }
      for (Index axis = 0; axis < job.width; ++axis) {
        auto part = hn::Zero(tag);
        for (int other = 0; other < group; ++other) {
          part = hn::MulAdd(weights[other], gap(axis, other), part);
        }
        double* push = job.push + axis * job.stride + point;
        hn::StoreU(hn::Add(hn::LoadU(tag, push), part), tag, push);
      }
    }
    hn::StoreU(sum, tag, job.sums + point);
  }
}

void repel_points(const PairJob& job) {
  // Coincident points have no direction: their gap of 0 times a finite factor adds nothing.
  sum_pair_lanes(job, std::numeric_limits<double>::min(),
                 [](auto squared, auto mass, auto& distances) HWY_ATTR {
                   const auto factor = hn::Div(mass, hn::Sqrt(squared));
                   distances = hn::MulAdd(factor, squared, distances);
                   return factor;
                 });
}

void sum_cauchy_lanes(const PairJob& job) {
  sum_pair_lanes(job, 1, [](auto inverse, auto mass, auto& sum) HWY_ATTR {
    const auto weight = hn::Div(mass, inverse);
    sum = hn::Add(sum, weight);
    return hn::Mul(weight, weight);
  });
}

// Each lane is one target. A `Width` of 0 is any width.
template <int Width>
void sum_sources_lanes(const SourceJob& job) {
  constexpr Index panel = panel_rows<float>;
  const hn::ScalableTag<float> tag;
  const Index width = Width > 0 ? Width : job.width;
  std::fill_n(job.push, width * panel, 0.0F);
  for (Index first = 0; first < job.target_count; first += static_cast<Index>(hn::Lanes(tag))) {
    std::array<hn::Vec<decltype(tag)>, std::max(Width, 1)> held;
    held.fill(hn::Zero(tag));
    auto sum = hn::Zero(tag);
    for (Index item = 0; item < job.chosen_count; ++item) {
      const float* source = job.sources + job.chosen[item] * (width + 2);
      const auto gap = [&](Index axis) HWY_ATTR {
        return hn::Sub(hn::LoadU(tag, job.targets + axis * panel + first),
                       hn::Set(tag, source[axis]));
      };
      auto inverse = hn::Set(tag, source[width + 1]);
      for (Index axis = 0; axis < width; ++axis) {
        inverse = hn::MulAdd(gap(axis), gap(axis), inverse);
      }
      const auto weight = hn::Div(hn::Set(tag, 1), inverse);
      const auto weighed = hn::Mul(weight, hn::Set(tag, source[width]));
      sum = hn::Add(sum, weighed);
      const auto factor = hn::Mul(weighed, weight);
      for (Index axis = 0; axis < width; ++axis) {
        if constexpr (Width > 0) {
          held[axis] = hn::MulAdd(factor, gap(axis), held[axis]);
        } else {
          float* push = job.push + axis * panel + first;
          hn::StoreU(hn::MulAdd(factor, gap(axis), hn::LoadU(tag, push)), tag, push);
        }
      }
    }
    for (Index axis = 0; axis < Width; ++axis) {
      hn::StoreU(held[axis], tag, job.push + axis * panel + first);
    }
    hn::StoreU(sum, tag, job.sums + first);
  }
}

void sum_sources(const SourceJob& job) {
  constexpr std::array by_width{sum_sources_lanes<0>, sum_sources_lanes<1>, sum_sources_lanes<2>,
                                sum_sources_lanes<3>};
  by_width[job.width < size_of(by_width) ? job.width : 0](job);
}

}  // namespace manifold::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manifold::simd {
namespace {

PairSums sum_pairs(const Matrix& points, const Vector& masses, void (*kernel)(const PairJob&)) {
  constexpr Index panel = panel_rows<double>;
  constexpr Index points_per_task = 4 * panel;
  const Index count = points.rows();
  const Index stride = (count + panel - 1) / panel * panel;
  // The padding has no mass.
  Vector padded = Vector::Zero(stride);
  padded.head(count) = masses;
  Matrix axes = Matrix::Zero(points.cols(), stride);
  axes.leftCols(count) = points.transpose();
  Matrix push(axes.rows(), stride);
  Vector sums(stride);
  parallel_blocks(count, points_per_task, [&](Index begin, Index end) {
    kernel({axes.data(), padded.data(), count, axes.rows(), stride, begin, end, push.data(),
            sums.data()});
  });
  return {push.leftCols(count).transpose(), sums.head(count)};
}

}  // namespace

HWY_EXPORT(multiply_floats);
HWY_EXPORT(multiply_doubles);
HWY_EXPORT(sum_squared_gaps);
HWY_EXPORT(add_and_sum_products);
HWY_EXPORT(square_gaps);
HWY_EXPORT(scan_below);
HWY_EXPORT(repel_points);
HWY_EXPORT(exponentiate_values);
HWY_EXPORT(sum_cauchy_lanes);
HWY_EXPORT(sum_sources);

void multiply(const ProductJob<float>& job) { HWY_DYNAMIC_DISPATCH(multiply_floats)(job); }
void multiply(const ProductJob<double>& job) { HWY_DYNAMIC_DISPATCH(multiply_doubles)(job); }

double squared_distance(const double* first, const double* second, Index length) {
  return HWY_DYNAMIC_DISPATCH(sum_squared_gaps)(first, second, length);
}

Matrix squared_distances(const Matrix& from, const Matrix& to) {
  Matrix squared(from.rows(), to.rows());
  HWY_DYNAMIC_DISPATCH(square_gaps)(from, to.transpose(), squared);
  return squared;
}

double add_and_multiply(double* values, double factor, const double* added, const double* next,
                        Index length) {
  return HWY_DYNAMIC_DISPATCH(add_and_sum_products)(values, factor, added, next, length);
}

Index find_below(const float* values, Index count, float bound, Id* places) {
  return HWY_DYNAMIC_DISPATCH(scan_below)(values, count, bound, places);
}

void exponentiate(double* values, Index count, double factor) {
  HWY_DYNAMIC_DISPATCH(exponentiate_values)(values, count, factor);
}

PairSums repel(const Matrix& points, const Vector& masses) {
  return sum_pairs(points, masses, HWY_DYNAMIC_DISPATCH(repel_points));
}

PairSums sum_cauchy(const Matrix& points) {
  return sum_pairs(points, Vector::Ones(points.rows()), HWY_DYNAMIC_DISPATCH(sum_cauchy_lanes));
}

void sum_cauchy(const SourceJob& job) { HWY_DYNAMIC_DISPATCH(sum_sources)(job); }

}  // namespace manifold::simd
#endif
