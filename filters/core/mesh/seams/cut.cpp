#include "core/mesh/seams/cut.h"

#include <Eigen/Geometry>

#include "core/base/subset.h"
#include "core/mesh/seams/seam_plan.h"
#include "core/mesh/shape/facing.h"

namespace manifold {

bool needs_seam(const Matrix& points, const Facets& facets) {
  const Cutting cutting(points, facets, {});
  double total = 0;
  double largest = 0;
  for (const SurfacePart& part : cutting.parts()) {
    const Topology topology(part);
    if (topology.needs_seam()) {
      return true;
    }
    total += topology.area;
    largest = std::max(largest, topology.area);
  }
  return cutting.points.rows() > points.rows() && 3 * largest <= total;
}

void cut_open(Cutting& cutting, bool was_cut) {
  // One plan is enough unless a seam grazes a hole.
  constexpr int most_plans = 4;
  for (int plan = 0; plan < most_plans; ++plan) {
    std::vector<Id> sides;
    for (const SurfacePart& part : cutting.parts()) {
      const Topology topology(part);
      if (was_cut ? topology.has_handle || topology.outline == no_id : topology.needs_seam()) {
        const std::vector<Id> own = in_whole(part, plan_seam(part, topology, cutting.costs(part)));
        sides.insert(sides.end(), own.begin(), own.end());
      }
    }
    if (sides.empty()) {
      break;
    }
    cutting.cut(sides);
  }
  cutting.wind_as(wind_one_way(cutting.points, cutting.surface));
}

void show_side(Cutting& cutting, bool is_wound, bool shows_inside, const Matrix& reference) {
  const Matrix& points = cutting.points;
  const Matrix map = leading_columns(rows_if_any(reference, cutting.sources), 2);
  std::vector<Triangle> wound = wind_one_way(points, cutting.surface);
  for (const SurfacePart& part : cutting.parts()) {
    Facing facing;
    Index votes = 0;
    for (const Id triangle : part.triangle_ids) {
      const auto [a, b, c] = wound[triangle];
      if (points.cols() == 3) {
        const Eigen::Vector3d base = position(points, a);
        facing.add((base + position(points, b) + position(points, c)) / 3,
                   (position(points, b) - base).cross(position(points, c) - base));
      }
      if (map.rows() > 0) {
        const double area = cross(place(map, b) - place(map, a), place(map, c) - place(map, a));
        votes += area > 0 ? 1 : area < 0 ? -1 : 0;
      }
    }
    if (votes != 0 ? votes < 0 : facing.is_inward(is_wound) != shows_inside) {
      for (const Id triangle : part.triangle_ids) {
        std::swap(wound[triangle][1], wound[triangle][2]);
      }
    }
  }
  cutting.wind_as(wound);
}

}  // namespace manifold
