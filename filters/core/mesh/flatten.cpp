#include "core/mesh/refine.h"
#include "core/mesh/relax.h"
#include "core/mesh/topology.h"
#include "core/mesh/tutte.h"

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
// The gap between patches, as a share of the width of the one before.
constexpr double patch_gap = 0.05;

Sheet sheet_of(const Patch& patch) {
  const Topology topology(patch);
  if (!is_manifold(patch.surface) || !is_wound_one_way(patch.surface) || topology.has_handle ||
      topology.outline == no_id) {
    throw SolverError("The surface cannot lie flat without a seam.");
  }
  Sheet sheet = measure_sheet(patch.points, patch.surface.triangles);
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

/// Springs give way more readily than they stretch, which leaves a strongly curved patch too small.
/// This is the factor that gives the sides their total length back.
double true_scale(const Patch& patch, const Matrix& map) {
  double before = 0;
  double after = 0;
  for (Id side = 0; side < patch.surface.corner_count(); ++side) {
    const auto [from, to] = patch.surface.ends(side);
    before += distance_between(patch.points, from, to);
    after += (place(map, from) - place(map, to)).norm();
  }
  return before / after;
}

Matrix flatten_patch(const Patch& patch, const Progress& progress) {
  std::vector<SheetLevel> levels = simplify(sheet_of(patch), coarsest_size, progress.part(0, 0.25));
  const std::vector<bool> relaxed = choose_relaxed(levels);
  const Progress refining = progress.part(0.25, 1);
  Matrix map;
  for (; !levels.empty(); levels.pop_back()) {
    const Sheet& sheet = levels.back().sheet;
    const bool is_first = map.size() == 0;
    map = is_first ? tutte_map(sheet) : refine_map(levels.back(), map);
    if (is_first || relaxed[levels.size() - 1]) {
      relax_map(
          sheet,
          is_first ? first_rounds : std::max(least_rounds, vertex_rounds / sheet.vertex_count),
          map);
    }
    refining.report("Flattening the surface", static_cast<double>(sheet.vertex_count) /
                                                  static_cast<double>(patch.points.rows()));
  }
  return true_scale(patch, map) * map;
}

void check_no_flips(const Matrix& map, const std::vector<Triangle>& triangles) {
  for (const auto& [a, b, c] : triangles) {
    if (!(cross(place(map, b) - place(map, a), place(map, c) - place(map, a)) > 0)) {
      throw SolverError("The surface is too distorted to lie flat without a flipped triangle.");
    }
  }
}

}  // namespace

Matrix flatten_surface(const Matrix& points, const std::vector<Triangle>& triangles,
                       const Progress& progress) {
  Matrix map = Matrix::Zero(points.rows(), 2);
  double left = 0;
  double done = 0;
  for (const Patch& patch : split_into_patches(points, triangles)) {
    const double share =
        static_cast<double>(patch.triangle_ids.size()) / static_cast<double>(triangles.size());
    Matrix flat = flatten_patch(patch, progress.part(done, done + share));
    done += share;
    flat.rowwise() -= RowVector(flat.colwise().minCoeff());
    const double width = flat.col(0).maxCoeff();
    flat.col(0).array() += left;
    left += (1 + patch_gap) * width;
    map(patch.vertex_ids, Eigen::indexing::all) = flat;
  }
  check_no_flips(map, triangles);
  return map;
}

}  // namespace manifold
