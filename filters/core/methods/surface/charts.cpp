#include "core/methods/surface/charts.h"

#include <cmath>

#include "core/base/pieces.h"
#include "core/linalg/shelves.h"
#include "core/mesh/seams/parting.h"
#include "core/mesh/seams/seam_plan.h"
#include "core/mesh/shape/overlap.h"
#include "core/methods/surface/flatten.h"

namespace manifold {
namespace {

// After so many passes a piece keeps its map, and is only parted where that overlaps.
constexpr int most_passes = 12;

double edge_strain(const Surface& surface, const Matrix& points, const Matrix& map) {
  return rms_strain(surface, map, [&](Id side) {
    return distance_between(points, surface.ends(side)[0], surface.ends(side)[1]);
  });
}

// What is left to do for the piece that a triangle is in.
// The worst overlap is cut off first, which often leaves room to push the rest apart.
enum class Task : char { none, part, push, flatten };

class Charter {
 public:
  Charter(Cutting& cutting, const ChartGoal& goal)
      : cutting_(cutting),
        goal_(goal),
        corners_(cutting.surface.corner_count(), 2),
        tasks_(cutting.surface.triangles.size(), Task::flatten),
        is_settled_(tasks_.size()) {}

  /// Works on every piece that has a task. Returns whether any was cut.
  bool run_pass(int pass, const Progress& progress) {
    std::vector<const Piece*> open;
    std::vector<Index> sizes;
    for (const Piece& part : cutting_.parts()) {
      if (tasks_[part.triangle_ids[0]] != Task::none) {
        open.push_back(&part);
        sizes.push_back(part.points.rows());
      }
    }
    std::vector<std::vector<Id>> plans(open.size());
    for_each_piece(sizes, progress, [&](Index index, const Progress& own) {
      plans[index] = in_whole(*open[index], work_on(*open[index], pass, own));
    });
    std::vector<Id> sides;
    for (const std::vector<Id>& plan : plans) {
      sides.insert(sides.end(), plan.begin(), plan.end());
    }
    if (!sides.empty()) {
      cutting_.cut(sides);
    }
    return !sides.empty();
  }

  /// A cut doubles its edges, which may raise the strain above the goal. Such pieces are flattened
  /// again.
  void reopen_strained() {
    for (const Piece& part : cutting_.parts()) {
      if (edge_strain(part.surface, part.points, map_of(part)) > goal_.strain) {
        assign(part, Task::flatten);
      }
    }
  }

  [[nodiscard]] Charts result() const {
    Charts charts;
    std::vector<Matrix> maps(cutting_.parts().size());
    std::vector<RowGroup> groups;
    for (const Piece& part : cutting_.parts()) {
      const Matrix& map = maps[groups.size()] = map_of(part);
      groups.push_back({part.vertex_ids, map});
      charts.is_settled = charts.is_settled && is_settled_[part.triangle_ids[0]] != 0;
      if (tasks_[part.triangle_ids[0]] == Task::part) {
        charts.overlap += overlap_area(part.surface, map);
      }
    }
    charts.map = side_by_side(groups, cutting_.points.rows(), 2);
    charts.overlap /= map_area(cutting_.surface.triangles, charts.map) - charts.overlap;
    charts.strain = edge_strain(cutting_.surface, cutting_.points, charts.map);
    return charts;
  }

 private:
  [[nodiscard]] Matrix map_of(const Piece& part) const {
    Matrix map(part.points.rows(), 2);
    for (Id corner = 0; corner < part.surface.corner_count(); ++corner) {
      map.row(part.surface.vertex(corner)) =
          corners_.row(3 * part.triangle_ids[corner / 3] + corner % 3);
    }
    return map;
  }

  void keep(const Piece& part, const FlatPart& flat) {
    for (Id corner = 0; corner < part.surface.corner_count(); ++corner) {
      const Id triangle = part.triangle_ids[corner / 3];
      corners_.row(3 * triangle + corner % 3) = flat.map.row(part.surface.vertex(corner));
      is_settled_[triangle] = static_cast<char>(flat.is_settled);
    }
  }

  void assign(const Piece& part, Task task) {
    for (const Id triangle : part.triangle_ids) {
      tasks_[triangle] = task;
    }
  }

  [[nodiscard]] bool is_whole(const Piece& part) const {
    return std::all_of(part.vertex_ids.begin(), part.vertex_ids.end(),
                       [&](Id vertex) { return cutting_.sources[vertex] == vertex; });
  }

  /// Returns the sides to cut.
  std::vector<Id> work_on(const Piece& part, int pass, const Progress& progress) {
    // A little below the goal, or each pass would only come nearer to it.
    constexpr double caution = 0.93;
    const double aim = caution * goal_.strain;
    const bool may_relieve = goal_.may_cut && std::isfinite(aim) && pass < most_passes;
    const Task task = tasks_[part.triangle_ids[0]];
    if (task == Task::flatten) {
      const std::vector<SheetLevel> levels = levels_of(part, progress.part(0, 0.25));
      const auto relieve = [&](double strain) {
        return plan_relief(part, levels, cutting_.costs(part),
                           {strain, aim, pass / 2, is_whole(part)});
      };
      // The first cuts need no map, and make it quicker to find.
      if (std::vector<Id> sides = may_relieve && pass == 0 ? relieve(0) : std::vector<Id>();
          !sides.empty()) {
        return sides;
      }
      const FlatPart flat = flatten_part(
          part, levels, {may_relieve ? goal_.strain : INFINITY, goal_.may_cut, goal_.most_rounds},
          progress.part(0.25, 1));
      keep(part, flat);
      if (std::vector<Id> sides =
              may_relieve && flat.strain > goal_.strain ? relieve(flat.strain) : std::vector<Id>();
          !sides.empty()) {
        return sides;
      }
    }
    std::vector<Link> overlaps = border_overlaps(part.surface, map_of(part));
    if (task == Task::push && !overlaps.empty()) {
      FlatPart flat{map_of(part), is_settled_[part.triangle_ids[0]] != 0, 0};
      avoid_overlap(measure_sheet(part.points, part.surface.triangles), goal_, flat.map);
      keep(part, flat);
      overlaps = border_overlaps(part.surface, flat.map);
    }
    if (overlaps.empty() || !goal_.may_cut) {
      assign(part, overlaps.empty() ? Task::none : Task::part);
      return {};
    }
    assign(part, task == Task::flatten ? Task::push : Task::part);
    constexpr double worst_share = 0.1;
    return plan_parting(part, cutting_.costs(part), overlaps,
                        task == Task::flatten ? worst_share : 0);
  }

  Cutting& cutting_;
  ChartGoal goal_;
  /// The place of each corner in its piece's map, which no cut changes.
  Matrix corners_;
  std::vector<Task> tasks_;
  std::vector<char> is_settled_;
};

}  // namespace

Charts lay_flat(Cutting& cutting, const ChartGoal& goal, const Progress& progress) {
  Charter charter(cutting, goal);
  const auto done_before = [](int pass) { return 1 - std::pow(0.5, pass); };
  for (int pass = 0; true; ++pass) {
    if (charter.run_pass(pass, progress.part(done_before(pass), done_before(pass + 1)))) {
      continue;
    }
    Charts charts = charter.result();
    if (charts.strain <= goal.strain || !goal.may_cut || pass >= most_passes) {
      return charts;
    }
    charter.reopen_strained();
  }
}

}  // namespace manifold
