#include "core/mesh/seams/cut.h"

#include "core/base/pieces.h"
#include "core/base/subset.h"
#include "core/mesh/seams/seam_plan.h"
#include "core/mesh/shape/facing.h"

namespace manifold {

bool needs_seam(const Cutting& uncut) {
  double total = 0;
  double largest = 0;
  for (const Piece& part : uncut.parts()) {
    const Topology& topology = part.topology;
    if (topology.needs_seam()) {
      return true;
    }
    total += topology.area;
    largest = std::max(largest, topology.area);
  }
  const bool was_parted = uncut.sources.back() + 1 < size_of(uncut.sources);
  return was_parted && 3 * largest <= total;
}

void cut_open(Cutting& cutting, bool was_cut) {
  // One plan is enough unless a seam grazes a hole.
  constexpr int most_plans = 4;
  for (int plan = 0; plan < most_plans; ++plan) {
    const std::vector<Piece>& parts = cutting.parts();
    std::vector<std::vector<Id>> plans(parts.size());
    std::vector<Index> sizes(parts.size());
    std::transform(parts.begin(), parts.end(), sizes.begin(),
                   [](const Piece& part) { return part.points.rows(); });
    for_each_piece(sizes, {}, [&](Index index, const Progress& /*progress*/) {
      const Piece& part = parts[index];
      const Topology& topology = part.topology;
      if (was_cut ? topology.has_handle || topology.outline == no_id : topology.needs_seam()) {
        plans[index] = in_whole(part, plan_seam(part, cutting.costs(part)));
      }
    });
    std::vector<Id> sides;
    for (const std::vector<Id>& own : plans) {
      sides.insert(sides.end(), own.begin(), own.end());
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
        facing.add((position(points, a) + position(points, b) + position(points, c)) / 3,
                   normal_of(points, wound[triangle]));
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
