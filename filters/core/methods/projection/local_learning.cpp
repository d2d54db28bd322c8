#include "core/methods/projection/local_learning.h"

#include <cmath>
#include <utility>

#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/gather.h"
#include "core/linalg/pca.h"
#include "core/methods/projection/layout.h"

namespace manifold {
namespace {

constexpr double least_perplexity = 11;

// The perplexity falls for very many samples, to bound the time and the memory.
double largest_perplexity(Index samples) {
  constexpr double usual = 24;
  constexpr double affordable = 5e6;
  return std::clamp(affordable / static_cast<double>(samples), least_perplexity, usual);
}

struct Start {
  Matrix axes;
  double radius;
};

// Far outliers would claim the principal axes, so they start in the middle.
Start principal_start(const Samples& samples, Index dimension) {
  const std::vector<Id> bulk = Bulk(samples).within(Bulk::far, all_ids(samples.count()));
  const bool takes_all = size_of(bulk) == samples.count() || bulk.size() < 2;
  const Samples subset = takes_all ? Samples() : samples.subset(bulk);
  const Samples& inner = takes_all ? samples : subset;
  Start start{leading_columns(inner.leading_axes(dimension), dimension),
              std::sqrt(inner.variance())};
  if (!takes_all) {
    const Matrix axes = std::exchange(start.axes, Matrix::Zero(samples.count(), dimension));
    start.axes(bulk, Eigen::indexing::all) = axes;
  }
  return start;
}

}  // namespace

void require_local_memory(Index samples, const ProjectionOptions& options) {
  // A pick is held four times while P is made symmetric, and again on the coarser levels.
  constexpr double bytes_per_pick = 6 * sizeof(Affinity);
  constexpr double bytes_per_neighbor = 60;
  constexpr double bytes_per_axis = 10 * sizeof(double);
  const Index picks = local_pick_count(
      options.perplexity > 0 ? options.perplexity : largest_perplexity(samples), samples);
  const double bytes_per_sample = bytes_per_pick * static_cast<double>(picks) +
                                  bytes_per_neighbor * options.neighbor_count +
                                  bytes_per_axis * options.output_dimension;
  require_memory(embedding_bytes(samples, 0) + bytes_per_sample * static_cast<double>(samples),
                 "Learning on " + std::to_string(samples) + " samples",
                 "Lower Perplexity, or choose the Gaussian kernel, which learns on landmarks.");
}

Graph nearest_graph(const Samples& samples, Index count, const Progress& progress) {
  count = std::min(count, samples.count() - 1);
  return {samples.count(),
          neighbor_edges(SampleSearch(samples).around_all(count, progress), count)};
}

// Where paths run straight, the data is densely sampled, and further neighbours help to order the
// near ones. Elsewhere they are ever more often of another kind.
double local_perplexity(Index samples, double straightness) {
  return least_perplexity + straightness * (largest_perplexity(samples) - least_perplexity);
}

Affinities class_affinities(const Samples& samples, const Graph& graph, Index count,
                            const std::vector<Id>& classes, double perplexity,
                            const Progress& progress) {
  const Lists<Id> members = members_by_label(classes);
  std::vector<Edge> edges;
  for (Index label = 0; label < members.size(); ++label) {
    progress.report(search_phase, static_cast<double>(label) / static_cast<double>(members.size()));
    const std::vector<Id> own(members[label].begin(), members[label].end());
    if (own.size() > 1) {
      const Graph within = nearest_graph(samples.subset(own), count, {});
      for (const auto& [ends, length] : within.edges()) {
        edges.push_back({{own[ends[0]], own[ends[1]]}, length});
      }
    }
  }
  return local_affinities(graph, Graph(samples.count(), std::move(edges)), perplexity);
}

Learned learn_local_map(const Samples& samples, const Graph& graph, const Affinities& affinities,
                        Index dimension, int iterations, const Progress& progress) {
  // Bounds the memory of the frames.
  constexpr Index recorded_values = 200'000;
  const Start start = principal_start(samples, dimension);
  Layout layout(affinities, start.axes, iterations);
  Learned learned;
  learned.recorded = spread_subset(samples.count(), recorded_values / dimension);
  Projection& projection = learned.projection;
  projection.kernel.type = KernelType::local;
  projection.bias.setZero(dimension);
  do {
    progress.report("Learning the projection", layout.share_done());
    projection.weights = layout.coordinates();
    projection.cauchy_scale = start.radius / rms_radius(projection.weights);
    projection.weights *= projection.cauchy_scale;
    learned.recording.push_back(
        {to_floats(rows_of(projection.weights, learned.recorded)),
         to_floats(projection.cauchy_scale * rows_of(layout.field(), learned.recorded)),
         to_floats(rows_of(node_strain(graph, projection.weights), learned.recorded)),
         Weights{0, 0}});
  } while (layout.iterate());
  if (!projection.weights.allFinite()) {
    throw SolverError("The solver's result is not finite.");
  }
  learned.converged = !layout.is_cut_short();
  return learned;
}

}  // namespace manifold
