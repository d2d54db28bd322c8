#pragma once

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <memory>

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/raw_vector.h"

namespace manifold {

/// A k-d tree with a tight box at each node. Narrower points are filled up with zeros.
template <int Width>
class PointTree {
 public:
  using Place = Eigen::Array<double, 1, Width, Eigen::RowMajor | Eigen::DontAlign>;

  struct Point {
    Place place;
    Id id;
  };

  struct Node {
    Place low;
    Place high;
    Span<Point> points{};
    Id least_id = 0;
    /// The first child lies below `split` on `axis`. A leaf has none.
    int axis = 0;
    double split = 0;
    std::unique_ptr<std::array<Node, 2>> children;
  };

  explicit PointTree(const Matrix& points) : points_(points.rows()) {
    parallel_each(points.rows(), [&](Index row) {
      for (Index axis = 0; axis < Width; ++axis) {
        points_[row].place[axis] = axis < points.cols() ? points(row, axis) : 0;
      }
      points_[row].id = static_cast<Id>(row);
    });
    root_.points = {points_.data(), points_.data() + points_.size()};
    grow(root_);
  }

  [[nodiscard]] const Node& root() const { return root_; }

  /// Brings together the rows of `queries` that lie in one leaf. `starts` marks the first of each
  /// such run in `order`.
  static void group(const Node& node, const Eigen::Ref<const Matrix>& queries, Span<Id> order,
                    char* starts) {
    if (order.size() == 0) {
      return;
    }
    if (!node.children || order.size() == 1) {
      *starts = 1;
      return;
    }
    Id* middle = std::partition(order.begin(), order.end(),
                                [&](Id query) { return queries(query, node.axis) < node.split; });
    both(
        order.size(),
        [&] {
          group((*node.children)[0], queries, {order.begin(), middle}, starts);
        },
        [&] {
          group((*node.children)[1], queries, {middle, order.end()},
                starts + (middle - order.begin()));
        });
  }

 private:
  template <class First, class Second>
  static void both(Index items, const First& first, const Second& second) {
    if (items > light_block) {
      tbb::parallel_invoke(first, second);
    } else {
      first();
      second();
    }
  }

  static void grow(Node& node) {
    constexpr Index leaf_size = 16;
    // A smaller part than one in this many would let far outliers make the tree deep.
    constexpr Index least_part = 16;
    const Span<Point> points = node.points;
    Place low = Place::Constant(INFINITY);
    Place high = -low;
    Id least_id = std::numeric_limits<Id>::max();
    for (const Point& point : points) {
      low = low.min(point.place);
      high = high.max(point.place);
      least_id = std::min(least_id, point.id);
    }
    node.low = low;
    node.high = high;
    node.least_id = least_id;
    if (points.size() <= leaf_size) {
      return;
    }
    (high - low).maxCoeff(&node.axis);
    const int axis = node.axis;
    node.split = (low[axis] + high[axis]) / 2;
    Point* middle = std::partition(
        points.begin(), points.end(),
        [axis, split = node.split](const Point& point) { return point.place[axis] < split; });
    if (least_part * std::min(middle - points.begin(), points.end() - middle) < points.size()) {
      middle = points.begin() + points.size() / 2;
      std::nth_element(points.begin(), middle, points.end(),
                       [axis](const Point& one, const Point& other) {
                         return one.place[axis] < other.place[axis];
                       });
      node.split = middle->place[axis];
    }
    node.children = std::make_unique<std::array<Node, 2>>();
    std::array<Node, 2>& children = *node.children;
    children[0].points = {points.begin(), middle};
    children[1].points = {middle, points.end()};
    both(
        points.size(), [&] { grow(children[0]); }, [&] { grow(children[1]); });
  }

  RawVector<Point> points_;
  Node root_;
};

}  // namespace manifold
