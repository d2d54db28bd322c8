#include "core/methods/surface/flatten.h"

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

Sheet sheet_of(const Piece& part) {
  const Topology& topology = part.topology;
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
/// Gives the sides their total length back, and returns the RMS strain of the edges.
double restore_scale(const Sheet& sheet, const Surface& surface, Matrix& map) {
  const auto length = [&](Id side) {
    return (place(map, surface.ends(side)[0]) - place(map, surface.ends(side)[1])).norm();
  };
  const auto rest = [&](Id side) { return sheet.faces[side / 3].sides[side % 3]; };
  double before = 0;
  double after = 0;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    before += rest(side);
    after += length(side);
  }
  map *= before / after;
  return rms_strain(surface, map, rest);
}

void check_no_flips(const Matrix& map, const std::vector<Triangle>& triangles) {
  for (const auto& [a, b, c] : triangles) {
    if (!(cross(place(map, b) - place(map, a), place(map, c) - place(map, a)) > 0)) {
      throw SolverError("The surface is too distorted to lie flat without a flipped triangle.");
    }
  }
}

}  // namespace

void avoid_overlap(const Sheet& sheet, const ChartGoal& goal, Matrix& map) {
  // If pushing the flaps apart raises the strain by more than this factor, they are cut off
  // instead.
  constexpr double bearable = 1.25;
  if (sheet.vertex_count > largest_relaxed) {
    return;
  }
  const Surface surface = sheet.surface();
  const auto strain_of = [&](Matrix scaled) { return restore_scale(sheet, surface, scaled); };
  const double strain = strain_of(map);
  const double limit = goal.may_cut ? std::min(goal.strain, bearable * strain) : INFINITY;
  if (strain < limit) {
    push_apart(
        sheet, surface, [&](const Matrix& apart) { return strain_of(apart) / limit; }, map);
    restore_scale(sheet, surface, map);
  }
}

std::vector<SheetLevel> levels_of(const Piece& part, const Progress& progress) {
  return simplify(sheet_of(part), coarsest_size, progress);
}

FlatPart flatten_part(const Piece& part, const std::vector<SheetLevel>& levels,
                      const ChartGoal& goal, const Progress& progress) {
  const std::vector<bool> relaxed = choose_relaxed(levels);
  FlatPart flat{};
  Matrix& map = flat.map;
  const Index finest = std::find(relaxed.begin(), relaxed.end(), true) - relaxed.begin();
  for (Index level = size_of(levels); level-- > 0;) {
    const Sheet& sheet = levels[level].sheet;
    const bool is_first = map.size() == 0;
    map = is_first ? tutte_map(sheet) : refine_map(levels[level], map);
    if (is_first || relaxed[level]) {
      const Index rounds =
          is_first ? first_rounds : std::max(least_rounds, vertex_rounds / sheet.vertex_count);
      flat.is_settled = relax_map(sheet, level == finest ? goal.most_rounds : rounds, map);
    }
    if (level == finest) {
      avoid_overlap(sheet, goal, map);
    }
    progress.report("Flattening the surface", static_cast<double>(sheet.vertex_count) /
                                                  static_cast<double>(part.points.rows()));
  }
  flat.strain = restore_scale(levels[0].sheet, part.surface, map);
  check_no_flips(map, part.surface.triangles);
  return flat;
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
