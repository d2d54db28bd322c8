#include "core/mesh/seams/seam_plan.h"

#include <algorithm>

#include "core/base/disjoint_sets.h"
#include "core/base/subset.h"
#include "core/mesh/seams/crowding.h"
#include "core/mesh/seams/cutting.h"

namespace manifold {
namespace {

// The seam gains branches until the logarithm of the shrinking is nowhere above a limit. A ball is
// cut for low distortion. A tube or a ring keeps its short seam, unless it has a blind branch.
constexpr double ball_limit = 0.4;
constexpr double tube_limit = 1.5;
// A cut along the creases of a ball is hardly seen, and gives a box or a can an exact net.
constexpr double crease_limit = 0.01;
constexpr double crease_price = 0.2;
// The bend of a crease: more than in a coarse sphere or a hexagonal prism.
constexpr double crease_angle = 0.4 * pi;
// A cut that may end on an earlier one is shorter, but takes a new search of the whole part.
constexpr int most_single_cuts = 5;
// Enough to show ears and fingers; a solve then takes about a millisecond.
constexpr Index usual_clusters = 2000;
// Bounds the time, and keeps a rough surface from being cut to fringes.
constexpr int most_branches = 32;

bool is_crease(const SurfacePart& part, Id side) {
  return part.points.cols() == 3 && part.surface.mates[side] >= 0 &&
         bend_between(part.points, part.surface, side, part.surface.mates[side]) > crease_angle;
}

/// The vertices where a seam may end: those on rims, or else one at an extremity.
std::vector<Id> find_roots(const SurfacePart& part, const Topology& topology, const Vector& costs) {
  std::vector<Id> roots;
  for (Id vertex = 0; vertex < part.surface.vertex_count; ++vertex) {
    const Id loop = topology.loop_of_vertex[vertex];
    if (loop != no_id && topology.is_rim(loop)) {
      roots.push_back(vertex);
    }
  }
  if (roots.empty()) {
    PathForest paths = paths_along_sides(part.surface, costs);
    paths.add_sources({0});
    roots.push_back(paths.farthest());
  }
  return roots;
}

/// The edges that close the shortest paths which join all rims and open all handles: those left
/// by a spanning tree of the triangles that takes the edges on the longest paths first (Erickson
/// and Whittlesey, 2005). A hole counts as one more triangle, so no seam is led to it. The shortest
/// comes last.
std::vector<Id> find_closing_sides(const Surface& surface, const Topology& topology,
                                   const Vector& costs, const PathForest& paths,
                                   const std::vector<bool>& marked) {
  const auto triangle_count = static_cast<Id>(surface.triangles.size());
  std::vector<std::pair<double, Id>> order;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    const auto [from, to] = surface.ends(side);
    const bool on_rim = surface.mates[side] < 0 && topology.is_rim(topology.loop_of_vertex[from]);
    if (surface.stands_for_edge(side) && !on_rim && !marked[side] && !paths.uses(side)) {
      order.emplace_back(paths.distances()[from] + costs[side] + paths.distances()[to], side);
    }
  }
  std::sort(order.rbegin(), order.rend());
  DisjointSets joined(triangle_count + size_of(topology.loops));
  std::vector<Id> closing;
  for (const auto& [length, side] : order) {
    const Id mate = surface.mates[side];
    const Id beyond =
        mate >= 0 ? mate / 3 : triangle_count + topology.loop_of_vertex[surface.vertex(side)];
    if (!joined.join(side / 3, beyond)) {
      closing.push_back(side);
    }
  }
  return closing;
}

/// Marks the cuts that make the part a disc with holes, and adds their vertices to `opened`.
void open_up(const Surface& surface, const Topology& topology, const Vector& costs,
             std::vector<Id>& opened, PathForest& paths, std::vector<bool>& marked) {
  for (int cuts = 0; true; ++cuts) {
    paths.add_sources(opened);
    std::vector<Id> closing = find_closing_sides(surface, topology, costs, paths, marked);
    const bool singly = closing.size() > 1 && cuts < most_single_cuts;
    if (singly) {
      closing = {closing.back()};
    }
    for (const Id side : closing) {
      marked[side] = true;
      for (const Id end : surface.ends(side)) {
        const std::vector<Id> path = paths.mark_path(end, marked);
        opened.insert(opened.end(), path.begin(), path.end());
      }
    }
    if (!singly) {
      return;
    }
  }
}

/// Leads the seam, which has `opened` so far, to each place that a map would crowd too much.
void add_branches(const SurfacePart& part, const Topology& topology, const Vector& limits,
                  std::vector<Id> opened, PathForest& paths, std::vector<bool>& marked) {
  const Surface wound(wind_one_way(part.points, part.surface), part.points.rows());
  // A one-sided surface cannot be simplified.
  if (!is_wound_one_way(wound)) {
    return;
  }
  Crowding crowding(simplify(measure_sheet(part.points, wound.triangles), usual_clusters, {}),
                    topology, usual_clusters);
  for (int branch = 0; branch < most_branches; ++branch) {
    crowding.release(opened);
    const Id tip = crowding.worst_vertex(limits);
    if (tip == no_id) {
      break;
    }
    paths.add_sources(opened);
    opened = paths.mark_path(tip, marked);
  }
}

/// The marked sides, less those that would part the part, as between two visits to one hole.
std::vector<Id> sides_to_cut(const Surface& surface, const std::vector<bool>& marked) {
  DisjointSets joined(size_of(surface.triangles));
  std::vector<Id> inner;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side) && surface.mates[side] >= 0) {
      if (marked[side]) {
        inner.push_back(side);
      } else {
        joined.join(side / 3, surface.mates[side] / 3);
      }
    }
  }
  const auto parts = [&](Id side) { return joined.join(side / 3, surface.mates[side] / 3); };
  inner.erase(std::remove_if(inner.begin(), inner.end(), parts), inner.end());
  return inner;
}

}  // namespace

std::vector<Id> plan_seam(const Piece& part, Vector costs) {
  const Topology& topology = part.topology;
  const Surface& surface = part.surface;
  const bool is_ball = topology.is_closed() && !topology.has_handle;
  Vector limits = Vector::Constant(surface.vertex_count, is_ball ? ball_limit : tube_limit);
  for (Id side = 0; is_ball && side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side) && is_crease(part, side)) {
      costs[side] *= crease_price;
      limits(surface.ends(side)).setConstant(crease_limit);
    }
  }

  PathForest paths = paths_along_sides(surface, costs);
  std::vector<Id> opened = find_roots(part, topology, costs);
  std::vector<bool> marked(surface.corner_count());
  open_up(surface, topology, costs, opened, paths, marked);
  add_branches(part, topology, limits, std::move(opened), paths, marked);
  return sides_to_cut(surface, marked);
}

std::vector<Id> plan_relief(const Piece& part, const std::vector<SheetLevel>& levels,
                            const Vector& costs, Relief relief) {
  constexpr int most_reliefs = 200;
  // Ratios of the true strain to the predicted crowding: the least that was seen, and the usual
  // one. The usual one is higher after the first seams, which leave detail that the crowding
  // misses.
  constexpr double least_yield = 0.2;
  const double usual_yield = relief.is_whole ? 0.37 : 0.48;
  const Topology& topology = part.topology;
  const Lists<Id> loops = members_by_label(topology.loop_of_vertex);
  Crowding crowding(levels, topology, usual_clusters / 2 << relief.fineness);
  PathForest paths = paths_along_sides(part.surface, costs);
  std::vector<bool> marked(part.surface.corner_count());
  std::vector<bool> is_open(loops.size());
  std::vector<Id> opened{loops[topology.outline][0]};
  double yield = relief.is_whole ? least_yield : usual_yield;
  for (int branch = 0; branch < most_reliefs; ++branch) {
    // A seam that reaches a hole opens all of it.
    for (const Id loop : ids_at(topology.loop_of_vertex, opened)) {
      if (loop != no_id && !is_open[loop]) {
        is_open[loop] = true;
        opened.insert(opened.end(), loops[loop].begin(), loops[loop].end());
      }
    }
    crowding.release(opened);
    paths.add_sources(opened);
    const auto [crowded, tip] = crowding.best_relief(paths.distances());
    if (branch == 0 && relief.strain > 0) {
      yield = relief.strain / crowded;
    }
    if (tip == no_id || yield * crowded <= relief.goal) {
      break;
    }
    yield = relief.strain > 0 ? yield : usual_yield;
    opened = paths.mark_path(tip, marked);
  }
  return sides_to_cut(part.surface, marked);
}

}  // namespace manifold
