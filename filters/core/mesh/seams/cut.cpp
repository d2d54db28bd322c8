#include "core/mesh/seams/cut.h"

#include <algorithm>
#include <map>

#include "core/base/subset.h"
#include "core/mesh/seams/guide.h"
#include "core/mesh/seams/seam_plan.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

// A diagonal costs so much that a seam takes any way round it.
constexpr double diagonal_price = 1e9;
// One plan is enough unless a seam grazes a hole.
constexpr int most_plans = 4;

// Of the sheets that meet at an edge, two that bend less than this are one, and the others fins.
constexpr double straight_bend = pi / 5;

/// Mates the sides on each crowded edge whose triangles carry straight on from each other.
void mate_straight_sides(const Matrix& points, Surface& surface) {
  std::map<std::pair<Id, Id>, std::vector<Id>> waiting_at_edge;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] != Surface::crowded) {
      continue;
    }
    const auto [from, to] = surface.ends(side);
    std::vector<Id>& waiting = waiting_at_edge[std::minmax(from, to)];
    const auto mate = std::find_if(waiting.begin(), waiting.end(), [&](Id other) {
      return bend_between(points, surface, side, other) < straight_bend;
    });
    if (mate == waiting.end()) {
      waiting.push_back(side);
    } else {
      surface.mates[side] = *mate;
      surface.mates[*mate] = side;
      waiting.erase(mate);
    }
  }
}

/// A surface as it is being cut.
struct Cutting {
  Surface& surface;
  /// The uncut vertex that each repeats.
  std::vector<Id> sources;

  /// Parts the triangles at the given sides, and gives every fan a vertex of its own.
  void part(const std::vector<Id>& sides) {
    for (const Id side : sides) {
      surface.mates[std::exchange(surface.mates[side], Surface::border)] = Surface::border;
    }
    const std::vector<Id> fans = label_fans(surface);
    std::vector<Id> vertex_of_fan;
    std::vector<bool> is_taken(surface.vertex_count);
    for (Id corner = 0; corner < surface.corner_count(); ++corner) {
      Id& vertex = surface.triangles[corner / 3][corner % 3];
      if (fans[corner] == size_of(vertex_of_fan)) {
        vertex_of_fan.push_back(is_taken[vertex] ? static_cast<Id>(sources.size()) : vertex);
        if (is_taken[vertex]) {
          sources.push_back(sources[vertex]);
        }
        is_taken[vertex] = true;
      }
      vertex = vertex_of_fan[fans[corner]];
    }
    surface = Surface(std::move(surface.triangles), size_of(sources));
  }
};

Vector cutting_costs(const SurfacePart& part, const std::vector<Facets::Origin>& origins,
                     const Vector& prices) {
  const Surface& surface = part.surface;
  const auto is_diagonal = [&](Id side) {
    return side >= 0 && origins[part.triangle_ids[side / 3]].is_diagonal[side % 3];
  };
  Vector costs(surface.corner_count());
  for (Id side = 0; side < surface.corner_count(); ++side) {
    const auto [from, to] = surface.ends(side);
    const double price = is_diagonal(side) && is_diagonal(surface.mates[side])
                             ? diagonal_price
                             : prices[part.vertex_ids[from]] + prices[part.vertex_ids[to]];
    costs[side] = price * distance_between(part.points, from, to);
  }
  return costs;
}

std::vector<Id> plan_all_seams(const Matrix& points, const Surface& surface,
                               const std::vector<Facets::Origin>& origins, const Vector& prices) {
  std::vector<Id> sides;
  for (const SurfacePart& part : split_into_parts(points, surface.triangles)) {
    if (const Topology topology(part); topology.needs_seam()) {
      for (const Id side : plan_seam(part, topology, cutting_costs(part, origins, prices))) {
        sides.push_back(3 * part.triangle_ids[side / 3] + side % 3);
      }
    }
  }
  return sides;
}

}  // namespace

bool needs_seam(const Matrix& points, const Surface& surface) {
  if (!is_manifold(surface)) {
    return true;
  }
  const std::vector<SurfacePart> parts = split_into_parts(points, surface.triangles);
  return std::any_of(parts.begin(), parts.end(),
                     [](const SurfacePart& part) { return Topology(part).needs_seam(); });
}

std::vector<Id> cut_open(const Matrix& points, const std::vector<Facets::Origin>& origins,
                         const Vector& guide, Surface& surface) {
  Cutting cutting{surface, all_ids(points.rows())};
  const Vector prices = seam_prices(guide, points.rows());
  mate_straight_sides(points, surface);
  cutting.part(marked_sides(points, surface, origins, guide));
  // A fin may have stayed on, held at both ends of its edge.
  if (!is_manifold(surface)) {
    cutting.part({});
  }
  for (int plan = 0; plan < most_plans; ++plan) {
    const std::vector<Id> sides = plan_all_seams(points(cutting.sources, Eigen::indexing::all),
                                                 surface, origins, prices(cutting.sources));
    if (sides.empty()) {
      break;
    }
    cutting.part(sides);
  }
  return cutting.sources;
}

}  // namespace manifold
