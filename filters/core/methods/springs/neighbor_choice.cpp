#include "core/methods/springs/neighbor_choice.h"

#include <utility>

#include "core/reduce/coarse_level.h"
#include "core/result/quality.h"

namespace manifold {
namespace {

// Keeps a randomly sampled sheet rigid.
constexpr Index usual_count = 12;
// With fewer neighbours, ordinary samples would look like small islands of repeats.
constexpr Index least_found = 8;
constexpr std::array<Index, 6> other_counts{20, 8, 6, 4, 3, 2};

// The count under a coarse level. Fewer neighbours leave cracks in a sheet, which only large
// patches close.
Index coarsened_count(Index samples) {
  constexpr Index large_patches = 300'000;
  return samples < large_patches ? usual_count : least_found;
}

// What every graph of the samples is built from.
struct Source {
  const Samples& samples;
  const SampleSearch& search;
  const Neighbors& neighbors;
};

Flattening flatten_with(const Source& source, Index count, DeformationOptions options,
                        const Progress& progress) {
  constexpr double graph_share = 0.3;
  progress.report("Removing short circuits", 0);
  count = std::min(count, source.neighbors.ids.cols());
  options.neighbor_count = static_cast<int>(count);
  NeighborGraph graph = neighbor_graph({source.samples, source.search, source.neighbors, count});
  const auto flatten = [&](Id /*component*/, const Samples& samples, const Graph& own,
                           const Progress& part) {
    return flatten_by_springs(samples, own, options, part);
  };
  std::vector<Fit> fits = fit_each(Components(graph.graph), source.samples, graph.graph, flatten,
                                   progress.part(graph_share, 1));
  return {std::move(graph), std::move(fits)};
}

// The share of neighbours lost on the first `axes`, plus the mean strain.
double fault_of(const Source& source, const Flattening& flattening, Index axes) {
  const Index samples = source.samples.count();
  double fault =
      lost_neighbors(source.samples, source.neighbors, lay_out(flattening.fits, samples, axes));
  // A graph too sparse to be rigid keeps the nearest neighbours of any data, without strain. It is
  // credible only for a curve, where it keeps nearly all.
  constexpr int floppy_count = 4;
  constexpr double loss_of_a_curve = 0.2;
  if (flattening.graph.neighbor_count <= floppy_count &&
      (fault > loss_of_a_curve || joint_dimension(flattening.fits).local > 1)) {
    return std::numeric_limits<double>::infinity();
  }
  for (const Fit& fit : flattening.fits) {
    fault += fit.strain.sum() / static_cast<double>(samples);
  }
  return fault;
}

// Another count replaces the usual one if its fault is lower by `margin`.
Flattening flatten_with_best(const Source& source, const DeformationOptions& options, double margin,
                             const Progress& progress) {
  // Up to here, all counts are cheap to try. Beyond, sparser graphs are tried only while they gain.
  constexpr Index few_samples = 500;
  const bool tries_all = source.samples.count() <= few_samples;
  double done = 0.4;
  Flattening best = flatten_with(source, usual_count, options, progress.part(0, done));
  const Dimension dimension = joint_dimension(best.fits);
  if (!tries_all && !dimension.is_low) {
    return best;
  }
  // All are judged on the same axes, or else the one with the most would win. Two show a loop.
  const Index axes =
      options.output_dimension > 0 ? options.output_dimension : std::max(2, dimension.estimate);
  double least = fault_of(source, best, axes);
  for (const Index count : other_counts) {
    // Neighbourhoods that are most of the data cannot be bent.
    if (least < margin || 2 * count > source.samples.count()) {
      continue;
    }
    const double share = (1 - done) / 2;
    Flattening trial = flatten_with(source, count, options, progress.part(done, done + share));
    done += share;
    const double fault = fault_of(source, trial, axes);
    if (fault < least - margin) {
      least = fault;
      best = std::move(trial);
    } else if (!tries_all && count < usual_count) {
      break;
    }
  }
  return best;
}

}  // namespace

Index neighbors_to_find(Index samples, const DeformationOptions& options) {
  const Index chosen = is_coarsened(samples) ? coarsened_count(samples) : other_counts.front();
  const Index given = std::max<Index>(options.neighbor_count, least_found);
  return std::min(samples - 1, options.neighbor_count > 0 ? given : chosen);
}

Flattening flatten_by_neighbors(const Samples& samples, const SampleSearch& search,
                                const Neighbors& neighbors, const DeformationOptions& options,
                                const Progress& progress) {
  const Source source{samples, search, neighbors};
  if (options.neighbor_count > 0 || is_coarsened(samples.count())) {
    const Index count = options.neighbor_count > 0 ? options.neighbor_count : neighbors.ids.cols();
    return flatten_with(source, count, options, progress);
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
  Flattening best = flatten_with_best(source, quick, margin, progress.part(0, share));
  if (!is_final) {
    return flatten_with(source, best.graph.neighbor_count, options, progress.part(share, 1));
  }
  return best;
}

}  // namespace manifold
