#include "core/mesh/shape/triangle_search.h"

#include <unsupported/Eigen/BVH>

#include "core/base/subset.h"

namespace manifold {
namespace {

using Eigen::Vector3d;
using Box = Eigen::AlignedBox3d;

// What Eigen's tree asks of a search for the least of some measure.
template <class OfBox, class OfTriangle>
struct Least {
  using Scalar = double;
  OfBox of_box;
  OfTriangle of_triangle;
  std::pair<Id, double> best{0, INFINITY};

  // NOLINTBEGIN(readability-identifier-naming)
  [[nodiscard]] double minimumOnVolume(const Box& box) const { return of_box(box); }
  double minimumOnObject(Id triangle) {
    const double value = of_triangle(triangle);
    if (value < best.second) {
      best = {triangle, value};
    }
    return value;
  }
  // NOLINTEND(readability-identifier-naming)
};

}  // namespace

struct TriangleSearch::Tree {
  const Matrix& vertices;
  const std::vector<Triangle>& triangles;
  Eigen::KdBVH<double, 3, Id> boxes;
  double largest_box = 0;

  [[nodiscard]] std::array<Vector3d, 3> corners(Id triangle) const {
    const auto [a, b, c] = triangles[triangle];
    return {position(vertices, a), position(vertices, b), position(vertices, c)};
  }

  template <class OfBox, class OfTriangle>
  [[nodiscard]] std::pair<Id, double> least(const OfBox& of_box,
                                            const OfTriangle& of_triangle) const {
    Least<OfBox, OfTriangle> search{of_box, of_triangle};
    Eigen::BVMinimize(boxes, search);
    return search.best;
  }

  [[nodiscard]] Vector3d way_from(Id triangle, const Vector3d& point) const {
    const auto [a, b, c] = corners(triangle);
    return foot_in(a, b, c, point).way;
  }

  /// Of the triangles whose boxes are within `reach`, with its squared distance.
  [[nodiscard]] std::pair<Id, double> nearest(const Vector3d& point, double reach) const {
    const auto to_box = [&](const Box& box) {
      const double squared = box.squaredExteriorDistance(point);
      return squared <= reach * reach ? squared : INFINITY;
    };
    return least(to_box, [&](Id own) { return way_from(own, point).squaredNorm(); });
  }
};

TriangleSearch::TriangleSearch(const Matrix& vertices, const std::vector<Triangle>& triangles) {
  auto tree = std::make_unique<Tree>(Tree{vertices, triangles, {}});
  const std::vector<Id> ids = all_ids(size_of(triangles));
  std::vector<Box> boxes(ids.size());
  for (const Id triangle : ids) {
    for (const Vector3d& corner : tree->corners(triangle)) {
      boxes[triangle].extend(corner);
    }
    tree->largest_box = std::max(tree->largest_box, boxes[triangle].diagonal().norm());
  }
  tree->boxes.init(ids.begin(), ids.end(), boxes.begin(), boxes.end());
  tree_ = std::move(tree);
}

TriangleSearch::~TriangleSearch() = default;

std::pair<Id, Vector3d> TriangleSearch::nearest(const Vector3d& point) const {
  const Id triangle = tree_->nearest(point, INFINITY).first;
  return {triangle, tree_->way_from(triangle, point)};
}

Id TriangleSearch::nearest_if_close(const Vector3d& point) const {
  // From beyond so many sides, a triangle's corners are within a percent of its distance.
  constexpr double sides = 5;
  const double reach = sides * tree_->largest_box;
  const auto [triangle, squared] = tree_->nearest(point, reach);
  return squared <= reach * reach ? triangle : no_id;
}

double TriangleSearch::way_out(const Vector3d& origin, const Vector3d& heading) const {
  constexpr double never = std::numeric_limits<double>::infinity();
  // No ray slips between two triangles, or past a flat box.
  constexpr double slack = 1e-9;
  const Eigen::Array3d pace = (heading.array() == 0).select(slack, heading.array()).inverse();
  const auto to_box = [&](const Box& box) {
    const Eigen::Array3d low = (box.min() - origin).array() * pace;
    const Eigen::Array3d high = (box.max() - origin).array() * pace;
    const double entry = std::max(0.0, low.min(high).maxCoeff());
    return entry <= (1 + slack) * low.max(high).minCoeff() ? entry : never;
  };
  const auto to_triangle = [&](Id triangle) {
    const auto [a, b, c] = tree_->corners(triangle);
    const Vector3d normal = (b - a).cross(c - a);
    const double way = normal.dot(a - origin) / normal.dot(heading);
    const bool meets =
        normal.dot(heading) > 0 && way > 0 &&
        foot_in<Vector3d>(a, b, c, origin + way * heading).way.squaredNorm() < slack * way * way;
    return meets ? way : never;
  };
  return tree_->least(to_box, to_triangle).second;
}

}  // namespace manifold
