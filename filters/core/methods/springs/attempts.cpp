#include "core/methods/springs/attempts.h"

#include <utility>

#include "core/methods/springs/polish.h"
#include "core/methods/springs/springs.h"
#include "core/reduce/coarse_level.h"
#include "core/result/quality.h"

namespace manifold {
namespace {

constexpr std::array<Index, 6> other_counts{20, 8, 6, 4, 3, 2};

// A lower bound on the estimated dimension. The local dimension is ignored with few nodes or a
// sparse graph: along a curve of few samples, a dozen neighbours are no longer local.
int least_axes(const LocalGeometry& geometry, Index count) {
  const LocalDimension& local = geometry.local;
  const double doubt =
      local.is_clear || local.value > highest_low_dimension ? 0 : local.uncertainty;
  const auto credible = static_cast<int>(std::lround(local.value - doubt));
  return std::max(geometry.dimension,
                  count > floppy_count && geometry.level->count() >= least_nodes ? credible : 0);
}

Verdict verdict_on(const LocalGeometry& geometry, const std::vector<Fit>& fits,
                   int output_dimension) {
  const Level& level = *geometry.level;
  const Dimension dimension = joint_dimension(fits);
  // Data that fills many axes cannot have a faithful map, so it is not judged.
  if (!dimension.is_low && geometry.dimension == 0) {
    return {};
  }
  const int axes = output_dimension > 0 ? output_dimension : std::max(1, dimension.estimate);
  Verdict verdict = judge(level.nodes, level.neighbors, lay_out(fits, level.count(), axes));
  double squares = 0;
  for (const Fit& fit : fits) {
    squares +=
        fit.is_rigid ? 0 : std::pow(fit.spring_strain, 2) * static_cast<double>(fit.members.size());
  }
  verdict.strain =
      geometry.dimension > 0 ? std::sqrt(squares / static_cast<double>(level.count())) : 0;
  return verdict;
}

Attempt attempt_with(const LocalGeometry& geometry, Index count, Way way,
                     DeformationOptions options, const Progress& progress) {
  constexpr double graph_share = 0.3;
  const Level& level = *geometry.level;
  progress.report("Removing short circuits", 0);
  Attempt attempt;
  attempt.way = way;
  attempt.graph = graph_with(geometry, count);
  options.neighbor_count = attempt.graph.neighbor_count;
  if (way == Way::chords && options.output_dimension == 0) {
    options.output_dimension = geometry.dimension;
  }
  const Graph& graph = attempt.graph.graph;
  const Prior prior{way == Way::chords ? 0 : geometry.dimension, least_axes(geometry, count),
                    way == Way::straight};
  const auto flatten = [&](Id /*component*/, const Samples& nodes, const Graph& own,
                           const Progress& part) {
    return flatten_by_springs(nodes, own, prior, options, part);
  };
  attempt.fits =
      fit_each(Components(graph), level.nodes, graph, flatten, progress.part(graph_share, 1));
  Dimension& dimension = attempt.fits[0].dimension;
  dimension.is_low =
      dimension.is_low && (prior.least_axes == 0 || geometry.local.value <= highest_low_dimension);
  attempt.verdict = verdict_on(geometry, attempt.fits, options.output_dimension);
  return attempt;
}

// The share of neighbours lost on the first `axes`, plus the mean strain.
double loss_of(const Level& level, const Attempt& attempt, Index axes) {
  double loss =
      lost_neighbors(level.nodes, level.neighbors, lay_out(attempt.fits, level.count(), axes));
  // A graph of very few neighbours flattens any data without strain, and so would win unfairly. It
  // is accepted only for a curve, which keeps nearly all its neighbours.
  constexpr double loss_of_a_curve = 0.2;
  if (attempt.graph.neighbor_count <= floppy_count &&
      (loss > loss_of_a_curve || joint_dimension(attempt.fits).local > 1)) {
    return std::numeric_limits<double>::infinity();
  }
  for (const Fit& fit : attempt.fits) {
    loss += fit.strain.sum() / static_cast<double>(level.count());
  }
  return loss;
}

// Whether a map at true scale can exist. That takes a manifold, and at least as many axes as it
// has.
bool has_true_map(const LocalGeometry& geometry, const DeformationOptions& options) {
  return geometry.dimension > 0 &&
         (options.output_dimension == 0 || options.output_dimension >= geometry.dimension);
}

// A surface in space is wanted at true scale, and is cut if need be. Any other manifold is wanted
// for its parameters, so its lengths may go. It is straightened if that rebuilds its samples far
// better, or about as well from fewer axes. Returns whether the attempt is then the best there is.
bool settle_by_rebuilding(const LocalGeometry& geometry, const DeformationOptions& options,
                          Attempt& attempt, const Progress& progress) {
  constexpr double clear_gain = 0.5;
  const Level& level = *geometry.level;
  const int asked = options.output_dimension;
  // If the user cut the iterations short, the unfinished shape is shown as it is.
  const bool is_cut_short = !attempt.fits[0].converged &&
                            options.maximum_iterations < DeformationOptions().maximum_iterations;
  if (level.places().cols() <= 3 || geometry.dimension < 2 || !has_true_map(geometry, options) ||
      options.solver == Solver::stepwise || is_cut_short) {
    return false;
  }
  const int axes = asked > 0 ? asked : joint_dimension(attempt.fits).estimate;
  // More axes than the springs use, since a narrow feature that moves through a field fills many.
  constexpr Index fine_axes = 64;
  const Samples nodes = Samples::from_points(level.nodes.leading_axes(fine_axes));
  const auto polished_error = [&](Attempt& some, Index own_axes) {
    const double error = polish(nodes, some.graph.graph, own_axes, some.fits);
    some.verdict = verdict_on(geometry, some.fits, asked);
    return error;
  };
  const double error = polished_error(attempt, axes);
  const bool has_spare_axes = asked == 0 && axes > geometry.dimension;
  if (!has_spare_axes && error < 1 && attempt.verdict.fault() <= 1) {
    return true;
  }
  Attempt straight =
      attempt_with(geometry, attempt.graph.neighbor_count, Way::straight, options, progress);
  const double own_error = polished_error(straight, geometry.dimension);
  if (straight.verdict.fault() > 1 || clear_gain * own_error > std::max(error, 1.0)) {
    return false;
  }
  attempt.verdict.strain = 0;
  if (has_spare_axes || attempt.verdict.fault() > 1 || own_error < clear_gain * error) {
    attempt = std::move(straight);
  }
  return true;
}

Attempt settled_attempt(const LocalGeometry& geometry, Index count,
                        const DeformationOptions& options, const Progress& progress) {
  Attempt attempt = attempt_with(geometry, count, Way::arcs, options, progress.part(0, 0.7));
  attempt.is_settled = settle_by_rebuilding(geometry, options, attempt, progress.part(0.7, 1));
  return attempt;
}

Attempt retry_failed(const LocalGeometry& geometry, DeformationOptions options,
                     const GivesWay& gives_way, const Progress& progress) {
  // Fewer neighbours keep near layers apart, and more hold a loose sheet together. With chords as
  // rest lengths, some repulsion stays to the end. That keeps a curved manifold from folding but
  // distorts it, so it is tried only after a map has failed.
  constexpr std::array<std::pair<Index, Way>, 4> other_ways{
      {{8, Way::arcs}, {Level::usual_neighbors, Way::chords}, {5, Way::arcs}, {20, Way::arcs}}};
  // A sound map that is half way to failing is worth another try too.
  constexpr double doubtful = 0.5;
  constexpr double clear_gain = 0.7;
  // A short circuit makes a sparse sheet pass for a tube.
  const bool may_seem_closed = geometry.dimension > 1 && !is_coarsened(geometry.level->count());
  const auto fault_of = [&](const Attempt& attempt) {
    const bool is_closed = joint_dimension(attempt.fits).estimate > geometry.dimension;
    return std::max(attempt.verdict.fault(), may_seem_closed && is_closed ? 1.0 : 0.0);
  };
  const auto doubt_of = [&](const Attempt& attempt) {
    // A part that has folded over at a crease can cause as little overlap as this.
    constexpr double hinge_overlap = 0.0029;
    return std::max(fault_of(attempt), std::min(1.0, attempt.verdict.overlap / hinge_overlap));
  };
  double done = 0.6;
  Attempt best = settled_attempt(geometry, Level::usual_neighbors, options, progress.part(0, done));
  if (best.is_settled) {
    return best;
  }
  const bool has_failed = best.verdict.fault() > 1;
  if (gives_way && gives_way(best)) {
    return best;
  }
  for (const auto& [count, way] : other_ways) {
    if (doubt_of(best) > doubtful && (way == Way::arcs || best.verdict.fault() > 1)) {
      const double from = std::exchange(done, (1 + done) / 2);
      Attempt trial = attempt_with(geometry, count, way, options, progress.part(from, done));
      if ((fault_of(best) > 1 ? fault_of(trial) : doubt_of(trial)) < clear_gain * doubt_of(best)) {
        best = std::move(trial);
      }
    }
  }
  // A map that covers itself, and is sound with one more axis, shows that the estimate was too low.
  if (options.output_dimension == 0 && best.verdict.is_overlapping()) {
    options.output_dimension = joint_dimension(best.fits).estimate + 1;
    Attempt wider = attempt_with(geometry, best.graph.neighbor_count, best.way, options,
                                 progress.part(done, 1));
    if (wider.verdict.fault() <= 1) {
      best = std::move(wider);
      best.fits[0].dimension.estimate = options.output_dimension;
      best.is_widened = true;
    }
  }
  best.has_failed_once = has_failed;
  return best;
}

// Another count replaces the usual one if its loss is lower by `margin`.
Attempt try_counts(const LocalGeometry& geometry, const DeformationOptions& options, double margin,
                   const Progress& progress) {
  const Level& level = *geometry.level;
  // Up to here, all counts are cheap to try. Beyond, sparser graphs are tried only while they gain.
  constexpr Index few_samples = 500;
  const bool tries_all = level.count() <= few_samples;
  double done = 0.4;
  Attempt best =
      attempt_with(geometry, Level::usual_neighbors, Way::chords, options, progress.part(0, done));
  const Dimension dimension = joint_dimension(best.fits);
  if (!tries_all && (!dimension.is_low || is_coarsened(level.count()))) {
    return best;
  }
  // All counts are judged on the same number of axes, or the one with the most would win. At least
  // two are used, since a loop needs two.
  const Index axes =
      options.output_dimension > 0 ? options.output_dimension : std::max(2, dimension.estimate);
  double least = loss_of(level, best, axes);
  for (const Index count : other_counts) {
    // Skip a count if no gain is possible, or if it joins most of the data and so makes it rigid.
    if (least < margin || 2 * count > level.count()) {
      continue;
    }
    const double share = (1 - done) / 2;
    Attempt trial =
        attempt_with(geometry, count, Way::chords, options, progress.part(done, done + share));
    done += share;
    const double loss = loss_of(level, trial, axes);
    if (loss < least - margin) {
      least = loss;
      best = std::move(trial);
    } else if (!tries_all && count < Level::usual_neighbors) {
      break;
    }
  }
  return best;
}

}  // namespace

NeighborGraph graph_with(const LocalGeometry& geometry, Index count) {
  const Level& level = *geometry.level;
  count = std::min(count > 0 ? count : Level::usual_neighbors, level.count() - 1);
  const bool needs_more = count > level.neighbors.ids.cols();
  const Neighbors more = needs_more ? level.search.around_all(count, {}) : Neighbors();
  return neighbor_graph({level.nodes, level.search, needs_more ? more : level.neighbors, count},
                        geometry.dimension > 0);
}

Attempt best_attempt(const LocalGeometry& geometry, const DeformationOptions& options,
                     const GivesWay& gives_way, const Progress& progress) {
  if (options.neighbor_count > 0) {
    return settled_attempt(geometry, options.neighbor_count, options, progress);
  }
  // The trials are always accelerated, and run in full however few iterations are asked for.
  DeformationOptions quick = options;
  quick.solver = Solver::accelerated;
  quick.maximum_iterations = DeformationOptions().maximum_iterations;
  const bool is_final =
      options.solver == quick.solver && options.maximum_iterations == quick.maximum_iterations;
  const double share = is_final ? 1 : 0.2;
  // Smaller gains cannot be seen. The Stepwise solver relaxes a sparser graph too slowly to realise
  // any but large ones.
  const double margin = options.solver == Solver::stepwise ? 0.05 : 0.001;
  Attempt best = has_true_map(geometry, options)
                     ? retry_failed(geometry, quick, gives_way, progress.part(0, share))
                     : try_counts(geometry, quick, margin, progress.part(0, share));
  if (is_final) {
    return best;
  }
  if (best.is_settled) {
    return settled_attempt(geometry, best.graph.neighbor_count, options, progress.part(share, 1));
  }
  DeformationOptions asked = options;
  const int estimate = best.fits[0].dimension.estimate;
  asked.output_dimension = best.is_widened ? estimate : options.output_dimension;
  Attempt last =
      attempt_with(geometry, best.graph.neighbor_count, best.way, asked, progress.part(share, 1));
  last.has_failed_once = best.has_failed_once;
  if (best.is_widened) {
    last.fits[0].dimension.estimate = estimate;
  }
  return last;
}

}  // namespace manifold
