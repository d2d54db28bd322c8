#include "core/methods/surface/refine.h"

#include <Eigen/LU>

#include "core/base/parallel.h"
#include "core/linalg/line_search.h"
#include "core/methods/surface/membrane.h"

namespace manifold {
namespace {

using Point = Membrane::Point;

// Vertices are moved in runs of this many. A run sees its own moves, and no other's.
constexpr Index run_length = 4096;
// A vertex is settled when a step would gain less than this share of the energy round it.
constexpr double settled_share = 1e-3;
// Enough steps for a new vertex to leave the barrier, and halvings for a step to clear it.
constexpr int most_steps = 4;
constexpr int most_halvings = 8;

/// The faces round one vertex, whose neighbours are held still.
class Star {
 public:
  void gather(Id vertex, const Sheet& sheet, Span<const Id> faces, const Matrix& map) {
    arms_.clear();
    mass_ = 0;
    for (const Id face : faces) {
      const Membrane membrane(sheet.faces[face].from(vertex));
      arms_.push_back({membrane, membrane.corners_in(map)});
      mass_ += sheet.faces[face].mass;
    }
  }

  /// A first place for the vertex. It is exact where the map is affine.
  [[nodiscard]] Point first_place() const {
    const Point origin = arms_[0].corners[1];
    Point sum = Point::Zero();
    double total = 0;
    for (const Arm& arm : arms_) {
      const auto [apex, weight] = arm.membrane.similar_apex(arm.corners);
      sum += weight * (apex - origin);
      total += weight;
    }
    Point guess = origin + sum / total;
    const double guess_energy = energy(guess);
    if (guess_energy < mass_) {
      return guess;
    }
    const Point safe = kernel_centre();
    return guess_energy < energy(safe) ? guess : safe;
  }

  /// Takes up to `steps` Newton steps from `centre`.
  [[nodiscard]] Point settle(Point centre, int steps) const {
    double current = energy(centre);
    if (!std::isfinite(current)) {
      throw SolverError("The surface is too distorted to lie flat without a flipped triangle.");
    }
    for (; steps > 0 && current > negligible_energy * mass_; --steps) {
      const auto [step, gain] = newton_step(centre);
      if (!(gain > settled_share * current)) {
        break;
      }
      backtrack(1, 0.5, most_halvings, [&, &step = step](double share) {
        const Point trial = centre + share * step;
        const double lower = energy(trial);
        if (!(lower < current)) {
          return false;
        }
        centre = trial;
        current = lower;
        return true;
      });
    }
    return centre;
  }

 private:
  struct Arm {
    Membrane membrane;
    Membrane::Corners corners;

    [[nodiscard]] Membrane::Corners with(const Point& centre) const {
      return {centre, corners[1], corners[2]};
    }
  };

  [[nodiscard]] double energy(const Point& centre) const {
    double sum = 0;
    for (const Arm& arm : arms_) {
      sum += arm.membrane.energy(arm.with(centre));
    }
    return sum;
  }

  /// The step, and the energy that it should gain.
  [[nodiscard]] std::pair<Point, double> newton_step(const Point& centre) const {
    Point force = Point::Zero();
    Eigen::Matrix2d stiffness = Eigen::Matrix2d::Zero();
    for (const Arm& arm : arms_) {
      const Membrane::Corners corners = arm.with(centre);
      force += arm.membrane.forces(corners)[0];
      stiffness += arm.membrane.stiffness<1>(corners);
    }
    const Point step = stiffness.inverse() * force;
    return {step, force.dot(step) / 2};
  }

  /// The middle of the region where the vertex turns no face over. That region is not empty: it
  /// touches the neighbour onto which the vertex was collapsed.
  [[nodiscard]] Point kernel_centre() const {
    const Point origin = arms_[0].corners[1];
    Point axis = Point::Zero();
    for (const Arm& arm : arms_) {
      const Point reach = 2 * (arm.corners[2] - origin);
      axis = reach.squaredNorm() > axis.squaredNorm() ? reach : axis;
    }
    std::vector<Point> kernel{axis, turned_left(axis), -axis, -turned_left(axis)};
    for (const Arm& arm : arms_) {
      kernel = left_part(kernel, arm.corners[1] - origin, arm.corners[2] - origin);
    }
    Point centre = origin;
    for (const Point& corner : kernel) {
      centre += corner / static_cast<double>(kernel.size());
    }
    return centre;
  }

  std::vector<Arm> arms_;
  double mass_ = 0;
};

/// Whether all the faces at a vertex have their corners in [begin, end).
bool lies_within(const Sheet& sheet, Span<const Id> faces, Index begin, Index end) {
  return std::all_of(faces.begin(), faces.end(), [&](Id face) {
    const auto [a, b, c] = sheet.faces[face].corners;
    return std::min({a, b, c}) >= begin && std::max({a, b, c}) < end;
  });
}

}  // namespace

// In parallel inside the runs, then in order where runs meet.
void smooth_map(const Sheet& sheet, const Lists<Id>& faces_at, Matrix& map) {
  const auto move = [&](Id vertex, Star& star) {
    star.gather(vertex, sheet, faces_at[vertex], map);
    place(map, vertex) = star.settle(place(map, vertex), 1);
  };
  std::vector<char> moved(sheet.vertex_count);
  parallel_blocks(sheet.vertex_count, run_length, [&](Index begin, Index end) {
    Star star;
    for (auto vertex = static_cast<Id>(begin); vertex < end; ++vertex) {
      if (lies_within(sheet, faces_at[vertex], begin, end)) {
        move(vertex, star);
        moved[vertex] = 1;
      }
    }
  });
  Star star;
  for (Id vertex = 0; vertex < sheet.vertex_count; ++vertex) {
    if (moved[vertex] == 0) {
      move(vertex, star);
    }
  }
}

Matrix refine_map(const SheetLevel& level, const Matrix& coarse_map) {
  const Sheet& sheet = level.sheet;
  const Lists<Id> faces_at = sheet.faces_by_vertex();
  Matrix map = Matrix::Zero(sheet.vertex_count, 2);
  for (Id vertex = 0; vertex < sheet.vertex_count; ++vertex) {
    if (level.coarse_ids[vertex] != no_id) {
      place(map, vertex) = place(coarse_map, level.coarse_ids[vertex]);
    }
  }
  parallel_blocks(sheet.vertex_count, run_length, [&](Index begin, Index end) {
    Star star;
    for (auto vertex = static_cast<Id>(begin); vertex < end; ++vertex) {
      if (level.coarse_ids[vertex] == no_id) {
        star.gather(vertex, sheet, faces_at[vertex], map);
        place(map, vertex) = star.settle(star.first_place(), most_steps);
      }
    }
  });
  smooth_map(sheet, faces_at, map);
  return map;
}

}  // namespace manifold
