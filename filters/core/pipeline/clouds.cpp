#include "core/pipeline/clouds.h"

#include <utility>

#include "core/base/subset.h"
#include "core/output/assemble.h"
#include "core/output/points.h"
#include "core/samples/gather.h"

namespace manifold {
namespace {

constexpr int usual_neighbors = 10;

Matrix reference_of_samples(const Matrix& of_rows, const GatheredSamples& gathered) {
  if (of_rows.size() == 0) {
    return {};
  }
  std::vector<Id> row_of_sample(gathered.samples.count());
  for (Id row = 0; row < size_of(gathered.sample_of_row); ++row) {
    if (gathered.sample_of_row[row] != no_id) {
      row_of_sample[gathered.sample_of_row[row]] = row;
    }
  }
  return rows_of(of_rows, row_of_sample);
}

NeighborGraph graph_of(const Samples& samples, int wanted, const Progress& progress) {
  const Index count = std::min<Index>(wanted, samples.count() - 1);
  if (count == 0) {
    return {Graph(1, {}), {}, 0};
  }
  const SampleSearch search(samples);
  const Neighbors neighbors = search.around_all(count, progress.part(0, 0.7));
  progress.report("Removing short circuits", 0.7);
  return neighbor_graph({samples, search, neighbors, count});
}

}  // namespace

Embedding deform_cloud(const Input& input, const DeformationOptions& options,
                       const Progress& progress) {
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Samples& samples = gathered.samples;
  NeighborGraph graph =
      graph_of(samples, options.neighbor_count > 0 ? options.neighbor_count : usual_neighbors,
               progress.part(0.1, 0.5));
  DeformationOptions chosen = options;
  chosen.neighbor_count = graph.neighbor_count;
  std::vector<Piece> pieces =
      flatten_components(samples, graph.graph, {}, chosen, progress.part(0.5, 0.95));
  progress.report("Measuring quality", 0.95);
  const Presentation presentation{gathered.normalization, options.output_dimension,
                                  options.maximum_iterations,
                                  reference_of_samples(input.reference, gathered)};
  return select_points(assemble(samples, std::move(graph), std::move(pieces), presentation),
                       std::move(gathered.sample_of_row), input.features.rows());
}

}  // namespace manifold
