#include "core/methods/springs/pulls.h"

#include <cmath>
#include <limits>

#include "core/base/parallel.h"
#include "core/base/simd_targets.h"
#include "core/linalg/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/springs/pulls.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace manifold::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// The springs of some nodes. Roots and divisions are taken apart from the rows, so that they fill
// whole vectors however narrow those are. The rows have `Width` values, or a multiple of that.
template <int Width>
class Batch {
 public:
  Batch(const PackedSprings& springs, const double* rows, Index stride, Index begin, Index end)
      : springs_(springs),
        rows_(rows),
        stride_(stride),
        first_(springs.starts[begin]),
        count_(springs.starts[end] - first_),
        terms_(3, count_ + HWY_LANES(double)) {}

  void measure_gaps() {
    const Link* ends = springs_.ends.data() + first_;
    double* squares = terms_.data();
    const double* rows = rows_;
    const Index stride = stride_;
    for (Index spring = 0, count = count_; spring < count; ++spring) {
      const double* from = rows + ends[spring][0] * stride;
      const double* to = rows + ends[spring][1] * stride;
      auto sum = hn::Zero(tag);
      for (Index block = 0; block < stride; block += Width) {
        for (Index axis = 0; axis < Width; axis += lanes) {
          const auto gap =
              hn::Sub(hn::Load(tag, from + block + axis), hn::Load(tag, to + block + axis));
          sum = hn::MulAdd(gap, gap, sum);
        }
      }
      squares[spring] = hn::GetLane(hn::SumOfLanes(tag, sum));
    }
    terms_.rightCols(HWY_LANES(double)).setZero();
  }

  // Turns the squared lengths into (d0 - d)^2, ND / d and ND (d0 - d) / d. Returns the sums of ND d
  // and ND (d - d0)^2.
  Eigen::Vector2d weigh() {
    const hn::ScalableTag<double> all;
    const auto floor = hn::Set(all, std::numeric_limits<double>::min());
    auto distances = hn::Zero(all);
    auto stretch = hn::Zero(all);
    for (Index spring = 0; spring < count_; spring += HWY_LANES(double)) {
      const auto degree =
          hn::IfThenElseZero(hn::FirstN(all, std::min<Index>(count_ - spring, HWY_LANES(double))),
                             hn::LoadU(all, &springs_.degrees[first_ + spring]));
      const auto length = hn::Sqrt(hn::Add(hn::LoadU(all, &terms_(0, spring)), floor));
      const auto shortfall = hn::Sub(hn::LoadU(all, &springs_.rests[first_ + spring]), length);
      const auto squared = hn::Mul(shortfall, shortfall);
      const auto share = hn::Div(degree, length);
      hn::StoreU(squared, all, &terms_(0, spring));
      hn::StoreU(share, all, &terms_(1, spring));
      hn::StoreU(hn::Mul(share, shortfall), all, &terms_(2, spring));
      distances = hn::MulAdd(degree, length, distances);
      stretch = hn::MulAdd(degree, squared, stretch);
    }
    return {hn::GetLane(hn::SumOfLanes(all, distances)), hn::GetLane(hn::SumOfLanes(all, stretch))};
  }

  void sum_at(Index node, Index block, Pulls& pulls) const {
    std::array<hn::Vec<decltype(tag)>, Width / lanes> pull;
    pull.fill(hn::Zero(tag));
    auto relief = pull;
    double changes = 0;
    const double* own = rows_ + node * stride_ + block;
    for (Index spring = springs_.starts[node]; spring < springs_.starts[node + 1]; ++spring) {
      const double* other = rows_ + springs_.ends[spring][1] * stride_ + block;
      changes += terms_(0, spring - first_);
      for (Index part = 0; part < size_of(pull); ++part) {
        const auto gap =
            hn::Sub(hn::Load(tag, own + part * lanes), hn::Load(tag, other + part * lanes));
        relief[part] = hn::NegMulAdd(hn::Set(tag, terms_(1, spring - first_)), gap, relief[part]);
        pull[part] = hn::MulAdd(hn::Set(tag, terms_(2, spring - first_)), gap, pull[part]);
      }
    }
    const auto write = [&](const auto& sums, Matrix& out) HWY_ATTR {
      std::array<double, Width> values;
      for (Index part = 0; part < size_of(sums); ++part) {
        hn::StoreU(sums[part], tag, &values[part * lanes]);
      }
      for (Index axis = 0; axis < Width && block + axis < out.cols(); ++axis) {
        out(node, block + axis) = values[axis];
      }
    };
    write(pull, pulls.pull);
    write(relief, pulls.repulsion);
    pulls.strain[node] = std::sqrt(changes / springs_.squared_rests[node]);
  }

 private:
  static constexpr hn::CappedTag<double, std::min(Width, 8)> tag{};
  static constexpr auto lanes = static_cast<Index>(hn::MaxLanes(tag));

  const PackedSprings& springs_;
  const double* rows_;
  Index stride_;
  Index first_;
  Index count_;
  Matrix terms_;
};

template <int Width>
void measure_by(const PackedSprings& springs, const Matrix& positions, Pulls& pulls) {
  constexpr Index nodes_per_task = 64;
  const Index width = positions.cols();
  const Index stride = (width + Width - 1) / Width * Width;
  pulls.rows.resize(positions.rows() * stride);
  double* const rows = pulls.rows.data();
  parallel_each(positions.rows(), [&](Index node) HWY_ATTR {
    for (Index axis = 0; axis < stride; ++axis) {
      rows[node * stride + axis] = axis < width ? positions(node, axis) : 0;
    }
  });
  const auto measure = [&](Index begin, Index end) HWY_ATTR {
    Batch<Width> batch(springs, rows, stride, begin, end);
    batch.measure_gaps();
    Eigen::Vector2d sums = batch.weigh();
    for (Index node = begin; node < end; ++node) {
      for (Index block = 0; block < stride; block += Width) {
        batch.sum_at(node, block, pulls);
      }
    }
    return sums;
  };
  const Eigen::Vector2d sums =
      parallel_sum(positions.rows(), nodes_per_task, Eigen::Vector2d(0, 0), measure);
  pulls.spring_distances = sums[0];
  pulls.squared_stretch = sums[1];
}

void measure_pulls(const PackedSprings& springs, const Matrix& positions, Pulls& pulls) {
  const Index width = positions.cols();
  const auto measure = width <= 2    ? measure_by<2>
                       : width <= 4  ? measure_by<4>
                       : width <= 8  ? measure_by<8>
                       : width <= 16 ? measure_by<16>
                                     : measure_by<24>;
  measure(springs, positions, pulls);
}

}  // namespace
}  // namespace manifold::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manifold {

HWY_EXPORT(measure_pulls);

PackedSprings::PackedSprings(const Lists<Spring>& springs)
    : starts(springs.starts),
      ends(springs.items.size()),
      degrees(Vector::Zero(size_of(ends) + simd::panel_rows<double>)),
      rests(degrees),
      squared_rests(Vector::Constant(springs.size(), std::numeric_limits<double>::min())) {
  for (Id node = 0; node < springs.size(); ++node) {
    for (Index item = starts[node]; item < starts[node + 1]; ++item) {
      const Spring& spring = springs.items[item];
      ends[item] = {node, spring.to};
      degrees[item] = spring.degree;
      rests[item] = spring.rest;
      squared_rests[node] += spring.rest * spring.rest;
    }
  }
}

void PackedSprings::measure(const Matrix& positions, Pulls& pulls) const {
  pulls.pull.resizeLike(positions);
  pulls.repulsion.resizeLike(positions);
  pulls.strain.resize(positions.rows());
  HWY_DYNAMIC_DISPATCH(measure_pulls)(*this, positions, pulls);
}

}  // namespace manifold
#endif
