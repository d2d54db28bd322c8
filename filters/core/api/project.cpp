#include "core/api/project.h"

#include <cmath>
#include <utility>

#include "core/api/assemble.h"
#include "core/api/extend.h"
#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/gather.h"
#include "core/geometry/dimension.h"
#include "core/geometry/neighbor_graph.h"
#include "core/linalg/axes.h"
#include "core/linalg/products.h"
#include "core/methods/projection/landmarks.h"
#include "core/methods/projection/learning.h"

namespace manifold {
namespace {

void require_usable(const ProjectionOptions& options, Index rows) {
  require_valid(options);
  require_between("Degree", options.degree, 1, degree_limit);
  require_between("Number Of Landmarks", options.landmark_count, 2, landmark_limit);
  const auto is_from = [](double value, double low) { return value >= low && value < INFINITY; };
  if ((options.perplexity != 0 && !is_from(options.perplexity, 1)) ||
      !is_from(options.kernel_width, 0) || !is_from(options.regularization, 0)) {
    throw InputError(
        "Perplexity must be 0 or at least 1, and Kernel Width and Regularization not negative.");
  }
  // The distances, the kernel and its two arranged copies.
  constexpr double bytes_per_pair = 5 * sizeof(double);
  const Index count = std::min<Index>(rows, options.landmark_count);
  require_memory(bytes_per_pair * std::pow(count, 2),
                 "Learning on " + std::to_string(count) + " landmarks",
                 "Lower Number Of Landmarks.");
}

// Paths hardly depend on the count, so none is chosen from the data.
NeighborGraph graph_of(const Samples& samples, int wanted, const Progress& progress) {
  constexpr int usual_count = 10;
  const Index count = std::min<Index>(wanted > 0 ? wanted : usual_count, samples.count() - 1);
  if (count == 0) {
    return {Graph(1, {}), {}, 0};
  }
  const SampleSearch search(samples);
  const Neighbors neighbors = search.around_all(count, progress);
  return neighbor_graph({samples, search, neighbors, count}, false);
}

// Nothing is unfolded, so this is the dimension of the flat space that holds the data as it lies.
Dimension dimension_of(const Samples& samples, const Graph& graph) {
  if (graph.edges().empty()) {
    return {};
  }
  const Matrix axes = samples.leading_axes(output_dimension_limit);
  return estimate_dimension(graph, axes, axes.cols());
}

Samples by_distances(const Samples& samples) {
  Matrix distances = samples.squared_distances(all_ids(samples.count())).cwiseSqrt();
  distances.diagonal().setZero();
  return Samples::from_distances(std::move(distances));
}

// The landmark that each sample moves with in the frames: the nearest on the map.
std::vector<Id> nearest_landmarks(const Matrix& coordinates, const std::vector<Id>& landmarks) {
  // The frames show three axes.
  const Matrix shown = leading_columns(coordinates, 3);
  const Matrix places = rows_of(shown, landmarks);
  const IdMatrix found = NeighborSearch::over(places)->nearest(shown, 1, {}).ids;
  std::vector<Id> nearest(found.data(), found.data() + found.size());
  for (Id landmark = 0; landmark < size_of(landmarks); ++landmark) {
    nearest[landmarks[landmark]] = landmark;
  }
  return nearest;
}

// The result is the learned coordinates centred, turned and put in the input's units. Doing the
// same to the map keeps the result its exact image.
void fold_in(const Matrix& learned, const Matrix& result, Projection& projection) {
  const RowVector mean = mean_row(learned);
  const double unit = projection.normalization.unit;
  const Matrix centred = (learned.rowwise() - mean).transpose();
  const Matrix turn =
      unit * nearest_rotation(row_products(centred, Matrix(result.transpose() / unit)));
  projection.weights = row_products(projection.weights, Matrix(turn.transpose()));
  projection.bias = (projection.bias - mean).lazyProduct(turn).eval();
}

// A single sample has no neighbours to learn from, and no map but its own place.
Learned standing_still(const Samples& sample, Index dimension) {
  const Kernel kernel{KernelType::linear, 1, 1, RowVector::Zero(1)};
  return {{{}, {}, kernel, Matrix::Zero(1, dimension), RowVector::Zero(dimension)},
          rigid_fit(sample, Graph(1, {}), 1).recording};
}

struct LandmarkFit {
  std::vector<Id> landmarks;
  /// Between the landmarks.
  NeighborGraph graph;
  Learned learned;
  Dimension dimension;
};

LandmarkFit fit_landmarks(const GatheredSamples& gathered, const std::vector<Id>& row_of_sample,
                          const Vector& labels, ProjectionOptions options,
                          const Progress& progress) {
  const Samples& samples = gathered.samples;
  const bool is_linear = options.method == ProjectionMethod::msnp;
  const std::vector<Id> classes = classes_of(labels, gathered.sample_of_row, samples.count());
  std::vector<Id> chosen = choose_landmarks(classes, options.landmark_count);
  if (is_linear || options.kernel != KernelType::gaussian) {
    // Far outliers would claim the axes of a linear or polynomial map.
    chosen = Bulk(samples).within(Bulk::far, std::move(chosen));
  }
  const Samples subset = samples.subset(chosen);
  const Samples measured = by_distances(subset);
  NeighborGraph graph = graph_of(subset, options.neighbor_count, progress.part(0, 0.2));
  const bool is_lone = subset.count() == 1;
  const Dimension dimension = dimension_of(subset, graph.graph);
  const int axes =
      options.output_dimension > 0 ? options.output_dimension : std::max(1, dimension.estimate);
  const bool acts_on_points = is_linear && subset.has_points() && !is_lone;
  options.kernel_width /= gathered.normalization.unit;
  Learned learned = is_lone
                        ? standing_still(subset, axes)
                        : learn_projection({measured, acts_on_points ? subset.points() : Matrix(),
                                            graph.graph, ids_at(classes, chosen)},
                                           axes, options, progress.part(0.2, 1));
  learned.projection.normalization = gathered.normalization;
  if (!acts_on_points) {
    learned.projection.landmarks = ids_at(row_of_sample, chosen);
  }
  return {std::move(chosen), std::move(graph), std::move(learned), dimension};
}

// The fit of all samples, which the map puts at `image`. Each shows the strain of its landmark.
Fit extended_fit(LandmarkFit& part, const Matrix& image) {
  const std::vector<Id>& landmarks = part.landmarks;
  Fit fit;
  fit.members = all_ids(image.rows());
  fit.coordinates = on_principal_axes(image);
  fit.dimension = part.dimension;
  fit.converged = part.learned.converged;
  fit.recording = std::move(part.learned.recording);
  if (size_of(landmarks) < image.rows()) {
    fit.reductions.push_back(Reduction::to_nearest(nearest_landmarks(fit.coordinates, landmarks)));
  }
  NeighborGraph& graph = part.graph;
  fit.strain = fit.reductions.copy(node_strain(graph.graph, rows_of(fit.coordinates, landmarks)));
  // The edges only carry the shortest paths, so they weigh alike.
  for (const Edge& edge : graph.graph.edges()) {
    fit.edges.push_back({{landmarks[edge.ends[0]], landmarks[edge.ends[1]]}, 1});
  }
  for (const Edge& edge : graph.dropped) {
    fit.edges.push_back({{landmarks[edge.ends[0]], landmarks[edge.ends[1]]}, 0});
  }
  return fit;
}

}  // namespace

Outcome project(const Input& input, const Vector& labels, const ProjectionOptions& options,
                const Progress& progress) {
  require_usable(options, input.features.rows());
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Index count = gathered.samples.count();
  const std::vector<Id> row_of_sample = first_rows(gathered.sample_of_row, count);
  LandmarkFit fit =
      fit_landmarks(gathered, row_of_sample, labels, options, progress.part(0.1, 0.8));
  Projection& projection = fit.learned.projection;
  const Matrix learned = rows_of(
      projection.apply(input.features, input.features, progress.part(0.8, 0.95)), row_of_sample);
  // The spread is summed as squares.
  if (!std::isfinite(learned.squaredNorm())) {
    throw InputError("The kernel overflows for far outliers. Lower Degree, or remove them.");
  }

  progress.report("Measuring quality", 0.95);
  std::vector<Fit> fits;
  fits.push_back(extended_fit(fit, learned));
  const Presentation presentation{gathered.normalization, static_cast<int>(learned.cols()),
                                  options.maximum_iterations,
                                  rows_if_any(input.reference, row_of_sample)};
  Outcome outcome = assemble(gathered.samples, std::move(fits), {}, presentation);
  outcome.neighbor_count = fit.graph.neighbor_count;
  fold_in(learned, outcome.coordinates, projection);
  outcome.projection = std::move(projection);
  extend(outcome, Extension(Reduction::to_nearest(std::move(gathered.sample_of_row))),
         input.features.rows());
  add_warnings(outcome, input.features, options);
  return outcome;
}

}  // namespace manifold
