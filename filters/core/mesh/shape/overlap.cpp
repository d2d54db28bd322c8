#include "core/mesh/shape/overlap.h"

#include <unsupported/Eigen/BVH>

#include "core/base/subset.h"

namespace manifold {
namespace {

using Box = Eigen::AlignedBox2d;
using Corners = std::array<Point2, 3>;

Corners corners_of(const Triangle& triangle, const Matrix& map) {
  return {place(map, triangle[0]), place(map, triangle[1]), place(map, triangle[2])};
}

Box box_of(const Corners& corners) { return Box(corners[0]).extend(corners[1]).extend(corners[2]); }

bool lies_beyond_a_side(const Corners& other, const Corners& own) {
  // As a share of the side. Single-precision input lets the sides of a slit cross by less.
  constexpr double touching = 1e-3;
  const double depth = touching * std::min((own[1] - own[0]).norm(), (other[1] - other[0]).norm());
  for (int side = 0; side < 3; ++side) {
    const Point2 along = own[(side + 1) % 3] - own[side];
    const auto height = [&](int corner) { return cross(along, other[corner] - own[side]); };
    if (std::max({height(0), height(1), height(2)}) < depth * along.norm()) {
      return true;
    }
  }
  return false;
}

// What Eigen's tree asks of a query.
struct Query {
  const std::vector<Triangle>& triangles;
  const Matrix& map;
  Id triangle;
  std::vector<Link>& found;
  Corners corners = corners_of(triangles[triangle], map);
  Box box = box_of(corners);

  // NOLINTBEGIN(readability-identifier-naming)
  [[nodiscard]] bool intersectVolume(const Box& volume) const { return box.intersects(volume); }
  bool intersectObject(Id other) {
    const Corners others = corners_of(triangles[other], map);
    if (other != triangle && box.intersects(box_of(others)) &&
        !lies_beyond_a_side(others, corners) && !lies_beyond_a_side(corners, others)) {
      found.push_back({other, triangle});
    }
    return false;
  }
  // NOLINTEND(readability-identifier-naming)
};

std::vector<Link> overlaps_of(const std::vector<Id>& some, const std::vector<Triangle>& triangles,
                              const Matrix& map) {
  std::vector<Box> boxes(some.size());
  std::transform(some.begin(), some.end(), boxes.begin(),
                 [&](Id triangle) { return box_of(corners_of(triangles[triangle], map)); });
  const Eigen::KdBVH<double, 2, Id> tree(some.begin(), some.end(), boxes.begin(), boxes.end());
  std::vector<std::vector<Link>> blocks(1 + size_of(triangles) / light_block);
  parallel_each(size_of(triangles), [&](Index triangle) {
    Query query{triangles, map, static_cast<Id>(triangle), blocks[triangle / light_block]};
    Eigen::BVIntersect(tree, query);
  });
  std::vector<Link> pairs;
  for (const std::vector<Link>& block : blocks) {
    pairs.insert(pairs.end(), block.begin(), block.end());
  }
  return pairs;
}

}  // namespace

std::vector<Link> border_overlaps(const Surface& surface, const Matrix& map) {
  std::vector<Id> on_border;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0 && (on_border.empty() || on_border.back() != side / 3)) {
      on_border.push_back(side / 3);
    }
  }
  return overlaps_of(on_border, surface.triangles, map);
}

double overlap_area(const Surface& surface, const Matrix& map) {
  const std::vector<Triangle>& triangles = surface.triangles;
  double doubled = 0;
  for (const auto [first, second] : overlaps_of(all_ids(size_of(triangles)), triangles, map)) {
    const Corners own = corners_of(triangles[first], map);
    const Corners other = corners_of(triangles[second], map);
    Polygon shared(own.begin(), own.end());
    for (int side = 0; side < 3; ++side) {
      shared = left_part(shared, other[side], other[(side + 1) % 3]);
    }
    for (std::size_t corner = 2; corner < shared.size(); ++corner) {
      doubled += cross(shared[corner - 1] - shared[0], shared[corner] - shared[0]);
    }
  }
  // The sum is of doubled areas, and has each pair twice.
  return doubled / 4;
}

double map_area(const std::vector<Triangle>& triangles, const Matrix& map) {
  double doubled = 0;
  for (const Triangle& triangle : triangles) {
    const auto [a, b, c] = corners_of(triangle, map);
    doubled += cross(b - a, c - a);
  }
  return doubled / 2;
}

}  // namespace manifold
