#include "core/deformation/accelerated.h"

#include <cmath>

#include "core/analysis/dimension.h"
#include "core/analysis/pca.h"
#include "core/base/subset.h"
#include "core/deformation/descent.h"
#include "core/deformation/develop.h"

namespace manifold {
namespace {

// Repulsion is smooth, so this many patches stand in for all pairs.
constexpr Index repelling_patches = 256;

struct Phase {
  const char* name;
  double mean_strain;
  // Its iterations end when this share of all iterations is used, or once they have settled.
  double deadline;
  // A move below this share of the RMS radius counts as settled.
  double tolerance;
  // Small steps are not worth a frame each.
  int steps_per_iteration = 1;
};

// Points in a hyperplane stay in it, so a narrow shape gets two more axes, with a smooth ripple on
// them, through which twists and folds can undo themselves.
Matrix with_spare_axes(const Matrix& start) {
  constexpr Index spare = 2;
  constexpr Index roomy = 8;
  const double ripple = 0.03;
  if (start.cols() >= roomy) {
    return start;
  }
  const double radius = rms_radius(start);
  const Matrix waves = Matrix::NullaryExpr(start.cols(), spare, [&](Index axis, Index wave) {
    return 4 * (scramble(axis * spare + wave) - 0.5) / radius;
  });
  Matrix wider = leading_columns(start, start.cols() + spare);
  wider.rightCols(spare) = ripple * radius * ((start * waves).array() + 1).sin();
  return wider;
}

// The strain at which to keep the repulsion in the end. Where the lengths cannot all be kept, as
// among images, springs alone let the shape crumple; the fewer edges it is across, the more so.
double lasting_strain(const Graph& graph, const Descent& descent) {
  const double fineness = 6;
  const double most = 0.7;
  constexpr double negligible = 2e-3;
  const double edge = mean_length(graph);
  const double coarseness = std::pow(edge / rms_radius(descent.positions()), 2);
  const double strain = descent.forces().strain.mean() * std::min(most, fineness * coarseness);
  return strain < negligible ? 0 : strain;
}

class Schedule {
 public:
  Schedule(const Graph& graph, const Matrix& start, int maximum_iterations,
           const Progress& progress)
      : field_(symmetric_springs(graph), grow_patches(graph, repelling_patches)),
        descent_(field_, start),
        maximum_iterations_(maximum_iterations),
        progress_(progress) {}

  void begin(const Phase& first) {
    descent_.aim_at_strain(first.mean_strain);
    record();
    descent_.move_to(with_spare_axes(descent_.positions()));
  }

  // Returns whether the shape settled.
  bool follow(const Phase& phase) {
    constexpr int calm_steps = 3;
    constexpr double small_move = 0.01;
    descent_.aim_at_strain(phase.mean_strain);
    int calm = 0;
    while (calm < calm_steps && used() < phase.deadline) {
      progress_.report(phase.name, used());
      double moved = 0;
      for (int step = 0;
           step < phase.steps_per_iteration && moved < small_move && calm < calm_steps; ++step) {
        const double move = descent_.step();
        calm = move < phase.tolerance ? calm + 1 : 0;
        moved += move;
      }
      record();
    }
    return calm == calm_steps;
  }

  // Takes the twist out of a shape that has as many flat axes as tangent ones, but is not in them.
  void untwist(const Graph& graph, const Matrix& start, double deadline) {
    const Index dimension = spanned_axes(tangent_spectrum(graph, start));
    const Matrix twisted = descent_.positions();
    if (dimension < 2 || dimension >= start.cols()) {
      return;
    }

    const auto strain_of = [&](const Matrix& flat) {
      return node_strain(graph, flat * (mean_length(graph) / mean_length(graph, flat))).mean();
    };
    const Matrix turned = principal_axes(twisted, twisted.cols()).project(twisted);
    const double flat_enough = 0.998;
    if (edge_shares(graph, turned).head(dimension).sum() > flat_enough) {
      return;
    }
    const Matrix flat = develop(graph, field_.springs(), descent_.stiffness(), start, dimension);
    const double clear_gain = 0.7;
    if (flat.size() == 0 || strain_of(flat) > clear_gain * strain_of(turned.leftCols(dimension))) {
      return;
    }
    const Matrix from = twisted.rowwise() - mean_row(twisted);
    const Matrix to = flat * nearest_rotation(flat.transpose() * from);
    const double distance = (to - from).norm() / from.norm();
    constexpr int least_steps = 4;
    const int steps = least_steps + static_cast<int>(distance / largest_move);
    for (int step = 1; step < steps && used() < deadline; ++step) {
      descent_.move_to(from + (to - from) * step / steps);
      record();
    }
    descent_.move_to(to);
  }

  // Shrinks the axes past `dimension` to nothing, a little in each iteration.
  void press_into(Index dimension, double deadline) {
    while (descent_.positions().cols() > dimension) {
      progress_.report("Pressing flat", used());
      const PrincipalAxes pca = principal_axes(descent_.positions(), descent_.positions().cols());
      Matrix pressed = pca.project(descent_.positions());
      const Index extra = pressed.cols() - dimension;
      const double thickness = std::sqrt(pca.variances.tail(extra).sum() / pca.variances.sum());
      if (thickness <= largest_move || used() >= deadline) {
        descent_.move_to(pressed.leftCols(dimension));
      } else {
        pressed.rightCols(extra) *= 1 - largest_move / thickness;
        descent_.move_to(pressed);
        record();
      }
    }
  }

  [[nodiscard]] const Descent& descent() const { return descent_; }
  Run& run() { return run_; }

 private:
  [[nodiscard]] double used() const {
    return static_cast<double>(run_.stages.size() - 1) / maximum_iterations_;
  }
  void record() { run_.record(descent_.positions(), descent_.forces(), descent_.weights()); }

  Field field_;
  Descent descent_;
  Run run_;
  int maximum_iterations_;
  const Progress& progress_;
};

}  // namespace

Run run_accelerated(const Graph& graph, const Matrix& start, int output_dimension,
                    int maximum_iterations, const Progress& progress) {
  const Phase unfold{"Unfolding", 0.1, 0.35, 2e-3};
  const Phase flatten{"Flattening", 0.02, 0.5, 1e-3};
  const Phase relax{"Flattening", 0.004, 0.6, 1e-3};
  Schedule schedule(graph, start, maximum_iterations, progress);
  Run& run = schedule.run();
  schedule.begin(unfold);
  schedule.follow(unfold);
  schedule.follow(flatten);
  schedule.untwist(graph, start, 0.55);
  run.dimension = estimate_dimension(graph, schedule.descent().positions(), start.cols());
  schedule.follow(relax);
  schedule.press_into(output_dimension > 0 ? output_dimension : run.dimension.estimate, 0.65);
  schedule.follow(
      {"Restoring lengths", 0.003 + 1 * lasting_strain(graph, schedule.descent()), 0.75, 1e-3});
  const double lasting = lasting_strain(graph, schedule.descent());
  const double residue = schedule.descent().forces().strain.mean();
  run.converged = schedule.follow({"Restoring lengths", lasting, 1, 2e-5 + 3e-3 * residue, 6});
  run.coordinates = schedule.descent().positions();
  if (lasting > 0) {
    run.coordinates *= mean_length(graph) / mean_length(graph, run.coordinates);
  }
  return std::move(run);
}

}  // namespace manifold
