#include "core/methods/springs/accelerated.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/geometry/dimension.h"
#include "core/geometry/rest_lengths.h"
#include "core/linalg/pca.h"
#include "core/methods/springs/descent.h"
#include "core/methods/springs/develop.h"

namespace manifold {
namespace {

// Repulsion is smooth, so this many patches stand in for all pairs.
constexpr Index repelling_patches = 256;

struct Phase {
  const char* name;
  double mean_strain;
  // It ends when this share of all iterations is used, or once the shape has settled.
  double deadline;
  // A move below this share of the RMS radius counts as settled.
  double tolerance;
  // Small steps are not worth a frame each.
  int steps_per_iteration = 1;
};

// The paper's cycle of stretching and recovering, with ever less repulsion. A stronger start would
// draw a sheet into a twisted line.
constexpr Phase unfolding{"Unfolding", 0.1, 0.35, 2e-3};
constexpr Phase flattening{"Flattening", 0.02, 0.5, 1e-3};
constexpr Phase easing{"Flattening", 0.004, 0.6, 1e-3};
constexpr Phase restoring{"Restoring lengths", 0.003, 0.75, 1e-3};
constexpr Phase settling{"Restoring lengths", 0, 1, 2e-5, 6};
// These moves end before the phases that follow them, which need iterations too.
constexpr double untwisting_deadline = 0.55;
constexpr double pressing_deadline = 0.65;

// Points in a hyperplane stay in it, so a narrow shape gets two more axes, with a smooth ripple on
// them, through which folds can undo themselves.
Matrix with_spare_axes(const Matrix& start) {
  constexpr Index spare = 2;
  // With this many axes, folds can open without spare ones.
  constexpr Index roomy = 8;
  // The ripple's height in RMS radii: low, so that it hardly strains the edges.
  constexpr double ripple = 0.03;
  // The range of its wave numbers, in radians per RMS radius: long waves, so that it is smooth.
  constexpr double wave_numbers = 4;
  if (start.cols() >= roomy) {
    return start;
  }
  const double radius = rms_radius(start);
  const Matrix waves = Matrix::NullaryExpr(start.cols(), spare, [&](Index axis, Index wave) {
    return wave_numbers * (scramble(axis * spare + wave) - 0.5) / radius;
  });
  Matrix wider = leading_columns(start, start.cols() + spare);
  wider.rightCols(spare) = ripple * radius * ((start * waves).array() + 1).sin();
  return wider;
}

// The phases of one run, with their record. `chords` has the straight lengths of the input, and
// `graph` the same edges with the lengths at which the springs rest.
class Schedule {
 public:
  Schedule(const Graph& chords, const Graph& graph, const Vector& trust, const Matrix& start,
           int manifold_dimension, int maximum_iterations, const Progress& progress)
      : manifold_dimension_(manifold_dimension),
        chords_(chords),
        graph_(graph),
        start_(start),
        descent_(Field(symmetric_springs(graph, trust), grow_patches(graph, repelling_patches)),
                 start),
        maximum_iterations_(maximum_iterations),
        progress_(progress) {
    descent_.aim_at_strain(unfolding.mean_strain);
    fit.edges = edges_of(graph, descent_.springs());
    record();
    descent_.move_to(with_spare_axes(start));
  }

  // Returns the last step's move over the RMS radius, or infinity if there was no time for one.
  double follow(const Phase& phase) {
    // A single short step may be chance, so this many in a row end the phase.
    constexpr int calm_steps = 3;
    // In RMS radii. Steps share a frame only until they have moved this far.
    constexpr double small_move = 0.01;
    descent_.aim_at_strain(phase.mean_strain);
    double move = std::numeric_limits<double>::infinity();
    for (int calm = 0; calm < calm_steps && used() < phase.deadline; record()) {
      progress_.report(phase.name, used());
      double moved = 0;
      for (int step = 0;
           step < phase.steps_per_iteration && moved < small_move && calm < calm_steps; ++step) {
        move = descent_.step();
        calm = move < phase.tolerance ? calm + 1 : 0;
        moved += move;
      }
    }
    return move;
  }

  // Takes the twist out of a manifold that can be rolled out on as many axes as it has tangents.
  void untwist(const std::vector<PrincipalAxes>& planes) {
    const Matrix flat = develop(graph_, descent_.springs(), descent_.stiffness(), start_, planes);
    if (flat.size() > 0) {
      glide_to(flat, untwisting_deadline);
    }
  }

  // Moves in a straight line to `shape`, turned to face the present one.
  void glide_to(const Matrix& shape, double deadline) {
    // Even a short glide shows as a motion.
    constexpr int least_steps = 4;
    const Matrix from = centred(positions());
    const Matrix to = centred(shape) * nearest_rotation(centred(shape).transpose() * from);
    const int steps = least_steps + static_cast<int>((to - from).norm() / to.norm() / largest_move);
    for (int step = 1; step <= steps && used() < deadline; ++step) {
      descent_.move_to(from + (to - from) * step / steps);
      record();
    }
    descent_.move_to(to);
  }

  // Shrinks the axes past `dimension` to nothing, a little in each iteration.
  void press_into(Index dimension) {
    while (positions().cols() > dimension) {
      progress_.report("Pressing flat", used());
      const PrincipalAxes pca = principal_axes(positions(), positions().cols());
      Matrix pressed = pca.project(positions());
      const Index extra = pressed.cols() - dimension;
      const double thickness = std::sqrt(pca.variances.tail(extra).sum() / pca.variances.sum());
      if (thickness <= largest_move || used() >= pressing_deadline) {
        descent_.move_to(pressed.leftCols(dimension));
      } else {
        pressed.rightCols(extra) *= 1 - largest_move / thickness;
        descent_.move_to(pressed);
        record();
      }
    }
  }

  // Lets the lengths recover, and ends the run.
  void restore() {
    Phase phase = restoring;
    phase.mean_strain += lasting_strain();
    if (manifold_dimension_ == 0) {
      follow(phase);
    }
    phase = settling;
    phase.mean_strain = lasting_strain();
    // A shape that cannot keep its lengths never quite stops moving. The tolerance grows with the
    // strain, beside which such moves are negligible.
    constexpr double creep_per_strain = 3e-3;
    phase.tolerance += creep_per_strain * descent_.forces().strain.mean();
    // In RMS radii. A last move below this would not show in a picture.
    constexpr double unseen_move = 3e-3;
    fit.converged = follow(phase) < std::max(unseen_move, phase.tolerance) || used() < 1;
    if (phase.mean_strain == 0 && positions().cols() == 2 && fit.dimension.estimate == 2) {
      unbend();
    }
    fit.spring_strain = root_mean_square(descent_.forces().strain);
    fit.coordinates = phase.mean_strain > 0 ? at_true_scale(graph_, positions()) : positions();
  }

  // Ends the run with the manifold laid out straight. Its springs would curl it up again.
  void end_straight(const std::vector<PrincipalAxes>& planes) {
    fit.coordinates = straighten(graph_, start_, positions(), planes);
    fit.dimension = estimate_dimension(graph_, fit.coordinates, manifold_dimension_);
    fit.dimension.estimate = manifold_dimension_;
    fit.dimension.is_low = true;
    glide_to(fit.coordinates, 1);
  }

  // Ends the run in the shape that it began with.
  void return_to_start() {
    descent_.aim_at_strain(0);
    glide_to(start_, 1);
    fit.coordinates = start_;
    fit.is_rigid = true;
  }

  [[nodiscard]] const Matrix& positions() const { return descent_.positions(); }

  Fit fit;

 private:
  [[nodiscard]] double used() const {
    return static_cast<double>(fit.recording.size() - 1) / maximum_iterations_;
  }
  void record() {
    Stage& stage = fit.recording.emplace_back(descent_.stage());
    // The strain that users see is measured against the input's straight distances, and not against
    // the rest lengths along the manifold.
    if (manifold_dimension_ > 0) {
      stage.strain = to_floats(node_strain(chords_, positions()));
    }
  }

  // Removes a bend within a flat sheet's plane. In a long sheet such a bend costs little strain, so
  // the usual descent would be slow to remove it.
  void unbend() {
    // Each step solves a sparse system, so they are few, and end at a move too small to see.
    constexpr int most_steps = 6;
    constexpr double straight = 5e-4;
    double move = 1;
    for (int step = 0; step < most_steps && move > straight && used() < 1; ++step) {
      move = descent_.newton_step();
      record();
    }
  }

  // The strain at which to keep the repulsion in the end. Where the lengths cannot all be kept, as
  // among images, springs alone let the shape crumple; the fewer edges it is across, the more so.
  [[nodiscard]] double lasting_strain() const {
    // The share of the present strain to keep grows with the coarseness, but stays below all of it.
    constexpr double per_coarseness = 6;
    constexpr double largest_share = 0.7;
    // Below this strain the lengths can be kept, and the repulsion would only distort them.
    // A manifold on its own axes folds only if it is both coarse and strongly curved.
    const double negligible = manifold_dimension_ == positions().cols() ? 0.025 : 2e-3;
    const double coarseness = std::pow(mean_length(graph_) / rms_radius(positions()), 2);
    const double strain =
        descent_.forces().strain.mean() * std::min(largest_share, per_coarseness * coarseness);
    return strain < negligible ? 0 : strain;
  }

  int manifold_dimension_;
  const Graph& chords_;
  const Graph& graph_;
  const Matrix& start_;
  Descent descent_;
  int maximum_iterations_;
  const Progress& progress_;
};

}  // namespace

Fit run_accelerated(const Graph& chords, const Matrix& start, const Prior& prior,
                    int output_dimension, int maximum_iterations, const Progress& progress) {
  const int manifold_dimension = prior.manifold_dimension;
  Graph graph = chords;
  const bool has_planes = manifold_dimension > 0 && manifold_dimension < start.cols();
  const auto planes =
      has_planes ? local_planes(graph, start, manifold_dimension) : std::vector<PrincipalAxes>();
  const Vector trust = has_planes ? measure_along(graph, start, planes) : Vector();
  Schedule schedule(chords, graph, trust, start, manifold_dimension, maximum_iterations, progress);
  schedule.follow(unfolding);
  if (prior.is_straightened && has_planes) {
    schedule.end_straight(planes);
    return std::move(schedule.fit);
  }
  const double last_move = schedule.follow(flattening);
  if (has_planes) {
    schedule.untwist(planes);
  }
  schedule.fit.dimension = estimate_dimension(graph, schedule.positions(), start.cols());
  int& estimate = schedule.fit.dimension.estimate;
  estimate = std::max(estimate, std::min(prior.least_axes, static_cast<int>(start.cols())));
  const int dimension = output_dimension > 0 ? output_dimension : estimate;
  // If the shape has settled and still needs all its axes, unfolding gained nothing, so it is
  // restored.
  constexpr double arrived = 0.01;
  if (last_move < arrived && std::min(estimate, dimension) >= start.cols()) {
    schedule.return_to_start();
  } else {
    // A manifold is flat already. Other data needs a phase of weaker repulsion first.
    if (manifold_dimension == 0) {
      schedule.follow(easing);
    }
    schedule.press_into(dimension);
    schedule.restore();
  }
  return std::move(schedule.fit);
}

}  // namespace manifold
