#include "core/search/tree_search.h"

#include <hwy/aligned_allocator.h>

#include "core/base/reported_blocks.h"
#include "core/base/simd_targets.h"
#include "core/base/subset.h"
#include "core/search/point_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/search/tree_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace manifold::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// Near queries walk the tree together, one in each lane. A candidate is one number, its key: the
// squared distance, with the id in place of its last bits. So sorting needs no branch, and of
// equally near points the lower id wins.
template <int Width>
class Packet {
  using Node = typename PointTree<Width>::Node;
  static constexpr hn::ScalableTag<double> tag{};
  static constexpr hn::RebindToSigned<decltype(tag)> id_tag{};
  using Values = hn::Vec<decltype(tag)>;

 public:
  static constexpr auto lanes = static_cast<Index>(hn::MaxLanes(tag));

  Packet(const Node& root, Index count)
      : root_(root), count_(count), keys_(hwy::AllocateAligned<double>((count + 1) * lanes)) {
    while (id_mask_ < root.points.size()) {
      id_mask_ = 2 * id_mask_ + 1;
    }
  }

  // `some` are at most `lanes` rows of the queries.
  void search(const Eigen::Ref<const Matrix>& queries, Span<const Id> some, const Id* skipped,
              Neighbors& found) {
    for (Index lane = 0; lane < lanes; ++lane) {
      const Id query = some[std::min(lane, some.size() - 1)];
      for (Index axis = 0; axis < Width; ++axis) {
        places_[axis][lane] = axis < queries.cols() ? queries(query, axis) : 0;
      }
      skipped_[lane] = skipped != nullptr ? skipped[query] : no_id;
    }
    std::fill_n(keys_.get(), lanes, 0);
    std::fill_n(keys_.get() + lanes, count_ * lanes, INFINITY);
    visit(root_);
    const auto mask = hn::Set(id_tag, id_mask_);
    for (Index rank = 0; rank < count_; ++rank) {
      const Values keys = hn::Load(tag, keys_.get() + (rank + 1) * lanes);
      std::array<std::int64_t, lanes> ids{};
      std::array<double, lanes> distances{};
      hn::StoreU(hn::And(hn::BitCast(id_tag, keys), mask), id_tag, ids.data());
      hn::StoreU(hn::Sqrt(hn::Sub(hn::AndNot(hn::BitCast(tag, mask), keys), hn::Set(tag, floor))),
                 tag, distances.data());
      for (Index lane = 0; lane < some.size(); ++lane) {
        found.ids(some[lane], rank) = static_cast<Id>(ids[lane]);
        found.distances(some[lane], rank) = distances[lane];
      }
    }
  }

 private:
  // Keeps the key of a coincident point from being subnormal.
  static constexpr double floor = std::numeric_limits<double>::min();

  template <class GapOn>
  [[nodiscard]] HWY_INLINE Values keys_of(Id id, const GapOn& gap_on) const {
    Values squared = hn::Set(tag, floor);
    for (Index axis = 0; axis < Width; ++axis) {
      const Values gap = gap_on(axis, hn::LoadU(tag, places_[axis].data()));
      squared = hn::MulAdd(gap, gap, squared);
    }
    squared = hn::Min(squared, hn::Set(tag, std::numeric_limits<double>::max()));
    return hn::Or(hn::AndNot(hn::BitCast(tag, hn::Set(id_tag, id_mask_)), squared),
                  hn::BitCast(tag, hn::Set(id_tag, id)));
  }

  [[nodiscard]] HWY_INLINE bool is_wanted(Values keys) const {
    return !hn::AllFalse(tag, hn::Lt(keys, hn::Load(tag, keys_.get() + count_ * lanes)));
  }

  HWY_INLINE void insert(Values keys) {
    // Asking whether the keys have found their places costs as much as moving this many.
    constexpr Index stretch = 16;
    double* const lists = keys_.get();
    Values later = hn::Load(tag, lists + count_ * lanes);
    for (Index rank = count_; rank > 0 && !hn::AllFalse(tag, hn::Lt(keys, later));) {
      for (const Index end = std::max<Index>(0, rank - stretch); rank > end; --rank) {
        const Values earlier = hn::Load(tag, lists + (rank - 1) * lanes);
        hn::Store(hn::Min(later, hn::Max(earlier, keys)), tag, lists + rank * lanes);
        later = earlier;
      }
    }
  }

  void visit(const Node& node) {
    const auto to_box = [&](Index axis, Values place) HWY_ATTR {
      return hn::Sub(place,
                     hn::Clamp(place, hn::Set(tag, node.low[axis]), hn::Set(tag, node.high[axis])));
    };
    if (!is_wanted(keys_of(node.least_id, to_box))) {
      return;
    }
    if (node.children) {
      const bool is_above = places_[node.axis][0] >= node.split;
      visit((*node.children)[is_above ? 1 : 0]);
      visit((*node.children)[is_above ? 0 : 1]);
      return;
    }
    for (const auto& point : node.points) {
      const auto to_point = [&](Index axis, Values place) HWY_ATTR {
        return hn::Sub(place, hn::Set(tag, point.place[axis]));
      };
      const auto is_skipped = hn::Eq(hn::LoadU(id_tag, skipped_.data()), hn::Set(id_tag, point.id));
      insert(hn::IfThenElse(hn::RebindMask(tag, is_skipped), hn::Set(tag, INFINITY),
                            keys_of(point.id, to_point)));
    }
  }

  const Node& root_;
  Index count_;
  std::int64_t id_mask_ = 0;
  // A vector of zeros, and then one for each rank.
  hwy::AlignedFreeUniquePtr<double[]> keys_;  // NOLINT(modernize-avoid-c-arrays)
  std::array<std::array<double, lanes>, Width> places_{};
  std::array<std::int64_t, lanes> skipped_{};
};

template <int Width>
class TreeSearch : public NeighborSearch {
 public:
  explicit TreeSearch(const Matrix& points) : tree_(points) {}

  [[nodiscard]] Neighbors nearest_but(const Eigen::Ref<const Matrix>& queries, const Id* skipped,
                                      Index count, const Progress& progress) const override {
    constexpr Index neighbors_per_task = 2048;
    std::vector<Id> order = all_ids(queries.rows());
    std::vector<char> starts(order.size());
    PointTree<Width>::group(tree_.root(), queries, {order.data(), order.data() + order.size()},
                            starts.data());
    Neighbors found(queries.rows(), count);
    const auto search = [&](Index begin, Index end) HWY_ATTR {
      Packet<Width> packet(tree_.root(), count);
      while (begin < end) {
        const char* last = starts.data() + std::min(end, begin + Packet<Width>::lanes);
        const Index next =
            std::find<const char*>(starts.data() + begin + 1, last, 1) - starts.data();
        packet.search(queries, {order.data() + begin, order.data() + next}, skipped, found);
        begin = next;
      }
    };
    reported_blocks(queries.rows(), 1 + neighbors_per_task / count, progress, search_phase, search);
    return found;
  }

 private:
  PointTree<Width> tree_;
};

std::unique_ptr<NeighborSearch> search_by_packets(const Matrix& points) {
  if (points.cols() <= 3) {
    return std::make_unique<TreeSearch<3>>(points);
  }
  return std::make_unique<TreeSearch<tree_width>>(points);
}

}  // namespace
}  // namespace manifold::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manifold {

HWY_EXPORT(search_by_packets);

std::unique_ptr<NeighborSearch> tree_search(const Matrix& points) {
  return HWY_DYNAMIC_DISPATCH(search_by_packets)(points);
}

}  // namespace manifold
#endif
