#include "core/search/tree_search.h"

#include <nanoflann.hpp>

#include "core/base/reported_blocks.h"

namespace manifold {
namespace {

// The next two types have the member names that nanoflann calls.
// NOLINTBEGIN(readability-identifier-naming)
template <int Width>
struct Cloud {
  const Matrix& points;

  [[nodiscard]] std::size_t kdtree_get_point_count() const { return points.rows(); }
  [[nodiscard]] double kdtree_get_pt(std::size_t row, std::size_t axis) const {
    return points.data()[row * (Width > 0 ? Width : points.cols()) + axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }
};

struct Results {
  using DistanceType = double;
  using IndexType = std::uint32_t;
  Shortlist<double> list;

  bool addPoint(double squared, std::uint32_t id) {
    list.offer(static_cast<Id>(id), squared);
    return true;
  }
  [[nodiscard]] double worstDist() const { return list.bound(); }
  [[nodiscard]] static bool full() { return true; }
  static void sort() {}
};
// NOLINTEND(readability-identifier-naming)

template <int Width>
class TreeSearch : public NeighborSearch {
 public:
  explicit TreeSearch(const Matrix& points)
      : cloud_{points}, tree_(static_cast<int>(points.cols()), cloud_, {leaf_size}) {}

  [[nodiscard]] Neighbors nearest(const Eigen::Ref<const Matrix>& queries, Index count,
                                  const Progress& progress) const override {
    constexpr Index queries_per_task = 512;
    Neighbors found(queries.rows(), count);
    reported_blocks(queries.rows(), queries_per_task, progress, search_phase,
                    [&](Index begin, Index end) {
                      for (Index query = begin; query < end; ++query) {
                        Results results{found.shortlist(query)};
                        results.list.clear();
                        tree_.findNeighbors(results, queries.row(query).data(), {});
                      }
                      auto distances = found.distances.middleRows(begin, end - begin);
                      distances = distances.cwiseSqrt();
                    });
    return found;
  }

 private:
  static constexpr std::size_t leaf_size = 24;
  using Distance = nanoflann::L2_Simple_Adaptor<double, Cloud<Width>, double, std::uint32_t>;

  Cloud<Width> cloud_;
  nanoflann::KDTreeSingleIndexAdaptor<Distance, Cloud<Width>, Width, std::uint32_t> tree_;
};

}  // namespace

std::unique_ptr<NeighborSearch> tree_search(const Matrix& points) {
  if (points.cols() == 3) {
    return std::make_unique<TreeSearch<3>>(points);
  }
  return std::make_unique<TreeSearch<Eigen::Dynamic>>(points);
}

}  // namespace manifold
