#include "core/methods/springs/stepwise.h"

#include <cmath>
#include <string>
#include <utility>

#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/geometry/dimension.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// The first peak comes this share of a period after the start, so that the shape sets off gently.
constexpr double lead_in = 0.3;

// a1 over its peak. Lengths recover more slowly than they stretch, so the peaks are narrow. It
// stays positive, as in the paper, or else V would die down in a shape that is still curved.
double wave_at(double periods) {
  constexpr int sharpness = 8;
  constexpr double floor = 1e-3;
  return floor + (1 - floor) * std::pow(std::cos(pi * (periods - lead_in)), sharpness);
}

// The length of the longest edge in each N_i.
Vector neighborhood_reach(const Graph& graph, int neighbor_count) {
  Vector reach(graph.node_count());
  std::vector<double> lengths;
  for (Index node = 0; node < graph.node_count(); ++node) {
    lengths.clear();
    for (const Arc& arc : graph.arcs(node)) {
      lengths.push_back(graph.edges()[arc.edge].length);
    }
    std::sort(lengths.begin(), lengths.end());
    const bool is_limited = neighbor_count > 0 && neighbor_count < size_of(lengths);
    reach[node] = is_limited ? lengths[neighbor_count - 1] : lengths.back();
  }
  return reach;
}

}  // namespace

Lists<Spring> paper_springs(const Graph& graph, int neighbor_count) {
  const Vector reach = neighborhood_reach(graph, neighbor_count);
  Lists<Spring> springs;
  for (Index node = 0; node < graph.node_count(); ++node) {
    double nearest = reach[node];
    for (const Arc& arc : graph.arcs(node)) {
      nearest = std::min(nearest, graph.edges()[arc.edge].length);
    }
    for (const Arc& arc : graph.arcs(node)) {
      const double length = graph.edges()[arc.edge].length;
      if (length <= reach[node] || length > reach[arc.to]) {
        springs.items.push_back({arc.to, nearest / length, length});
      }
    }
    springs.close_list();
  }
  return springs;
}

Stepper::Stepper(Lists<Spring> springs, Matrix start, const StepwiseOptions& options,
                 Index total_steps)
    : field_(std::move(springs), single_node_patches(start.rows())),
      options_(options),
      positions_(std::move(start)),
      period_(options.period) {
  const double periods = static_cast<double>(total_steps) / period_;
  if (periods >= 1) {
    // The run ends late in a trough, just before a1 rises again.
    constexpr double end_of_trough = lead_in + 0.6;
    period_ *= periods / (std::round(periods - end_of_trough) + end_of_trough);
  }
  double stiffest = 0;
  double rests = 0;
  for (Index node = 0; node < positions_.rows(); ++node) {
    double degrees = 0;
    for (const Spring& spring : field_.springs()[node]) {
      degrees += spring.degree;
      rests += spring.rest;
    }
    stiffest = std::max(stiffest, degrees);
  }
  step_size_ = options.step_size / (options.elastic_weight * stiffest);
  least_field_sum_ = options.threshold * options.elastic_weight * rests *
                     static_cast<double>(positions_.rows()) /
                     static_cast<double>(field_.springs().items.size());
  update_field();
}

void Stepper::update_field() {
  forces_ = field_.at(positions_, WithRepulsion::yes, std::move(forces_));
  const double wave = wave_at(static_cast<double>(steps_) / period_);
  weights_ = {wave * forces_.repulsion_for(options_.repulsion_weight), options_.elastic_weight};
  velocity_ = forces_.field(weights_);
}

void Stepper::step() {
  positions_ += step_size_ * velocity_;
  ++steps_;
  update_field();
  // A spring at many times its length is an oscillation that grows.
  constexpr double runaway_strain = 1e6;
  if (!(forces_.strain.mean() < runaway_strain)) {
    throw SolverError("The Stepwise solver diverged at step " + std::to_string(steps_) +
                      ". Lower the step size or the repulsion weight.");
  }
}

bool Stepper::has_stopped() const { return velocity_.rowwise().norm().sum() < least_field_sum_; }

void require_bearable_stepwise(Index samples, Index width, const DeformationOptions& options) {
  // About twenty minutes on two cores.
  constexpr double most_terms = 2e13;
  constexpr double terms_of_a_distance = 6;
  width = std::min({width, samples, stepwise_axes});
  const auto count = static_cast<double>(samples);
  const auto steps = static_cast<Index>(options.maximum_iterations) *
                     static_cast<Index>(options.stepwise.steps_per_iteration);
  const std::string what = "A Stepwise run of " + std::to_string(steps) + " steps on " +
                           std::to_string(samples) + " samples";
  const std::string advice = "Use the Accelerated solver, fewer samples or fewer iterations.";
  // The springs of a sample cost as much as this many pairs.
  constexpr double pairs_per_sample = 300;
  if (count * (count + pairs_per_sample) * static_cast<double>(steps) *
          (static_cast<double>(width) + terms_of_a_distance) >
      most_terms) {
    throw InputError(what + " would take too long, as each step visits all pairs. " + advice);
  }
  // Beside its position and field, a sample has a strain, and both again in the three axes shown.
  constexpr Index room_for_the_rest = 8;
  const auto floats_per_stage = count * static_cast<double>(2 * width + room_for_the_rest);
  require_memory(floats_per_stage * sizeof(float) * options.maximum_iterations, what, advice);
}

Fit run_stepwise(const Graph& graph, const Matrix& start, const DeformationOptions& options,
                 const Progress& progress) {
  const Index stride = options.stepwise.steps_per_iteration;
  const Index total = options.maximum_iterations * stride;
  Lists<Spring> springs = paper_springs(graph, options.neighbor_count);
  Fit fit;
  fit.edges = edges_of(graph, springs);
  Stepper stepper(std::move(springs), start, options.stepwise, total);
  fit.recording.push_back(stepper.stage());
  const Index a_period_before_end = total - std::lround(stepper.period());
  double earlier_radius = 0;
  bool has_stopped = false;
  for (Index step = 1; step <= total && !has_stopped; ++step) {
    progress.report("Stepping", static_cast<double>(step) / static_cast<double>(total));
    stepper.step();
    has_stopped = stepper.has_stopped();
    if (step % stride == 0 || has_stopped) {
      fit.recording.push_back(stepper.stage());
    }
    if (step == a_period_before_end) {
      earlier_radius = rms_radius(stepper.positions());
    }
  }
  // While a1 swings, V never dies down; the shape has arrived when a period no longer spreads it.
  constexpr double steady = 2e-3;
  fit.converged =
      has_stopped || std::abs(earlier_radius / rms_radius(stepper.positions()) - 1) < steady;
  fit.dimension = estimate_dimension(graph, stepper.positions(), start.cols());
  const int axes = options.output_dimension > 0 ? options.output_dimension : fit.dimension.estimate;
  fit.coordinates = principal_axes(stepper.positions(), axes).project(stepper.positions());
  return fit;
}

}  // namespace manifold
