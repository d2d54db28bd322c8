#include "core/methods/surface/flatten.h"

#include "core/linalg/shelves.h"
#include "core/mesh/shape/topology.h"
#include "core/methods/surface/refine.h"
#include "core/methods/surface/relax.h"
#include "core/methods/surface/tutte.h"

namespace manifold {
namespace {

// So few vertices cannot crowd the first map beyond double precision.
constexpr Index coarsest_size = 12;
// Up to this many vertices a level is relaxed as a whole. Finer ones add only local detail, and
// their factorisations would take more than linear time.
constexpr Index largest_relaxed = 50'000;
// A level is relaxed when it has grown by this factor since the last that was.
constexpr Index relaxed_growth = 3;
// The first map is far from settled. Later levels start well, and all get about the same time.
constexpr Index first_rounds = 200;
constexpr Index vertex_rounds = 10'000;
constexpr Index least_rounds = 5;

Sheet sheet_of(const SurfacePart& part) {
  const Topology topology(part);
  if (!is_manifold(part.surface) || !is_wound_one_way(part.surface) || topology.has_handle ||
      topology.outline == no_id) {
    throw SolverError("The surface cannot lie flat without a seam.");
  }
  Sheet sheet = measure_sheet(part.points, part.surface.triangles);
  while (topology.loop_of_vertex[sheet.outline_vertex] != topology.outline) {
    ++sheet.outline_vertex;
  }
  return sheet;
}

/// Which levels are relaxed as a whole: the finest that is small enough, and some below it.
std::vector<bool> choose_relaxed(const std::vector<SheetLevel>& levels) {
  std::vector<bool> relaxed(levels.size());
  Index limit = largest_relaxed;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (levels[level].sheet.vertex_count <= limit) {
      relaxed[level] = true;
      limit = levels[level].sheet.vertex_count / relaxed_growth;
    }
  }
  return relaxed;
}

/// Springs give way more readily than they stretch, which leaves a strongly curved part too small.
/// This is the factor that gives the sides their total length back.
double true_scale(const SurfacePart& part, const Matrix& map) {
  double before = 0;
  double after = 0;
  for (Id side = 0; side < part.surface.corner_count(); ++side) {
    const auto [from, to] = part.surface.ends(side);
    before += distance_between(part.points, from, to);
    after += (place(map, from) - place(map, to)).norm();
  }
  return before / after;
}

FlatSurface flatten_part(const SurfacePart& part, int most_rounds, const Progress& progress) {
  std::vector<SheetLevel> levels = simplify(sheet_of(part), coarsest_size, progress.part(0, 0.25));
  const std::vector<bool> relaxed = choose_relaxed(levels);
  const Progress refining = progress.part(0.25, 1);
  Matrix map;
  bool is_settled = false;
  const Index finest = std::find(relaxed.begin(), relaxed.end(), true) - relaxed.begin();
  for (; !levels.empty(); levels.pop_back()) {
    const Sheet& sheet = levels.back().sheet;
    const bool is_first = map.size() == 0;
    map = is_first ? tutte_map(sheet) : refine_map(levels.back(), map);
    if (is_first || relaxed[levels.size() - 1]) {
      const Index rounds =
          is_first ? first_rounds : std::max(least_rounds, vertex_rounds / sheet.vertex_count);
      is_settled = relax_map(sheet, size_of(levels) - 1 == finest ? most_rounds : rounds, map);
    }
    refining.report("Flattening the surface", static_cast<double>(sheet.vertex_count) /
                                                  static_cast<double>(part.points.rows()));
  }
  return {true_scale(part, map) * map, is_settled};
}

void check_no_flips(const Matrix& map, const std::vector<Triangle>& triangles) {
  for (const auto& [a, b, c] : triangles) {
    if (!(cross(place(map, b) - place(map, a), place(map, c) - place(map, a)) > 0)) {
      throw SolverError("The surface is too distorted to lie flat without a flipped triangle.");
    }
  }
}

}  // namespace

FlatSurface flatten_surface(const Matrix& points, const std::vector<Triangle>& triangles,
                            int most_rounds, const Progress& progress) {
  const std::vector<SurfacePart> parts = split_into_parts(points, triangles);
  std::vector<Matrix> maps(parts.size());
  std::vector<RowGroup> groups;
  bool is_settled = true;
  double done = 0;
  for (const SurfacePart& part : parts) {
    const double share =
        static_cast<double>(part.triangle_ids.size()) / static_cast<double>(triangles.size());
    FlatSurface flat = flatten_part(part, most_rounds, progress.part(done, done + share));
    done += share;
    is_settled = is_settled && flat.is_settled;
    groups.push_back({part.vertex_ids, maps[groups.size()] = std::move(flat.map)});
  }
  FlatSurface whole{side_by_side(groups, points.rows(), 2), is_settled};
  check_no_flips(whole.map, triangles);
  return whole;
}

std::vector<NeighborEdge> membrane_edges(const Matrix& points,
                                         const std::vector<Triangle>& triangles) {
  const Sheet sheet = measure_sheet(points, triangles);
  const Surface surface = sheet.surface();
  std::vector<NeighborEdge> edges;
  float largest = 0;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side)) {
      const Id mate = surface.mates[side];
      const float mass = sheet.faces[side / 3].mass + (mate < 0 ? 0 : sheet.faces[mate / 3].mass);
      edges.push_back({surface.ends(side), mass});
      largest = std::max(largest, mass);
    }
  }
  for (NeighborEdge& edge : edges) {
    edge.degree /= largest;
  }
  return edges;
}

}  // namespace manifold
