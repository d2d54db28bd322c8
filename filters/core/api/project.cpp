#include "core/api/project.h"

#include <cmath>
#include <utility>

#include "core/api/assemble.h"
#include "core/api/extend.h"
#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/distance_matrix.h"
#include "core/data/gap_filler.h"
#include "core/data/gather.h"
#include "core/data/row_distances.h"
#include "core/geometry/dimension.h"
#include "core/geometry/local_geometry.h"
#include "core/geometry/neighbor_graph.h"
#include "core/linalg/axes.h"
#include "core/linalg/products.h"
#include "core/methods/projection/clusters.h"
#include "core/methods/projection/landmarks.h"
#include "core/methods/projection/local_learning.h"
#include "core/methods/projection/recognition.h"

namespace manifold {
namespace {

void require_usable(const ProjectionOptions& options) {
  require_valid(options);
  require_between("Degree", options.degree, 1, degree_limit);
  require_between("Number Of Landmarks", options.landmark_count, 2, landmark_limit);
  const auto is_from = [](double value, double low) { return value >= low && value < INFINITY; };
  if ((options.perplexity != 0 && !is_from(options.perplexity, 1)) ||
      !is_from(options.kernel_width, 0) || !is_from(options.regularization, 0)) {
    throw InputError(
        "Perplexity must be 0 or at least 1, and Kernel Width and Regularization not negative.");
  }
}

// If no kernel is chosen, changing a setting that the local kernel lacks selects the Gaussian one.
bool allows_local_kernel(const ProjectionOptions& options) {
  const ProjectionOptions usual;
  if (options.kernel) {
    return options.kernel == KernelType::local && options.method != ProjectionMethod::msnp;
  }
  return options.method == usual.method && options.kernel_width == usual.kernel_width &&
         options.regularization == usual.regularization &&
         options.landmark_count == usual.landmark_count;
}

void require_landmark_memory(Index rows, const ProjectionOptions& options) {
  // The distances, the kernel and its two arranged copies.
  constexpr double bytes_per_pair = 5 * sizeof(double);
  const Index count = std::min<Index>(rows, options.landmark_count);
  require_memory(bytes_per_pair * std::pow(count, 2),
                 "Learning on " + std::to_string(count) + " landmarks",
                 "Lower Number Of Landmarks.");
}

// Paths hardly depend on the count, so none is chosen from the data.
int neighbor_count_for(const Samples& samples, int wanted) {
  constexpr int usual_count = 10;
  return static_cast<int>(std::min<Index>(wanted > 0 ? wanted : usual_count, samples.count() - 1));
}

NeighborGraph graph_of(const Samples& samples, int wanted, const Progress& progress) {
  const Index count = neighbor_count_for(samples, wanted);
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

void add_local_dimension(const Samples& samples, Dimension& dimension) {
  constexpr Index enough = 2000;
  const Samples some = samples.subset(spread_subset(samples.count(), enough));
  const LocalDimension local = measure_local_geometry(some, {}).local;
  take_local_dimension(local.value > 0 ? local.value : dimension.local, local, dimension);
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
  projection.cauchy_scale *= unit;
}

// A single sample has no neighbours to learn from, and no map but its own place.
Learned standing_still(const Samples& sample, Index dimension) {
  const Kernel kernel{KernelType::linear, 1, 1, RowVector::Zero(1)};
  return {{{}, {}, kernel, Matrix::Zero(1, dimension), RowVector::Zero(dimension)},
          rigid_fit(sample, Graph(1, {}), 1).recording,
          {0}};
}

// The samples that a map is learned for.
struct Training {
  const Features& features;
  const Normalization& normalization;
  const Samples& samples;
  // The first row of each.
  std::vector<Id> rows;
  std::vector<Id> classes;
};

struct LandmarkFit {
  std::vector<Id> landmarks;
  /// Between the landmarks.
  NeighborGraph graph;
  Learned learned;
  Dimension dimension;
  /// Of all samples, found without the labels.
  std::vector<Id> clusters;
};

int axes_for(const ProjectionOptions& options, const Dimension& dimension) {
  return options.output_dimension > 0 ? options.output_dimension : std::max(1, dimension.estimate);
}

// What the graph alone tells of the samples, without their labels.
struct Grouping {
  double perplexity;
  Affinities affinities;
  std::vector<Id> clusters;
};

// A `perplexity` of 0 is chosen from the data.
Grouping group(const Samples& samples, const Graph& graph, double perplexity) {
  const double straightness = path_straightness(samples, graph);
  perplexity = perplexity > 0 ? perplexity : local_perplexity(samples.count(), straightness);
  Affinities affinities = local_affinities(graph, {}, perplexity);
  std::vector<Id> clusters = find_clusters(affinities, straightness);
  return {perplexity, std::move(affinities), std::move(clusters)};
}

// Each of the `samples` is in the cluster of the nearest of the `chosen`, which are `subset`.
std::vector<Id> clusters_of(const Samples& samples, const std::vector<Id>& chosen,
                            const Samples& subset, int neighbor_count) {
  if (neighbor_count == 0) {
    return std::vector<Id>(samples.count());
  }
  std::vector<Id> clusters = group(subset, nearest_graph(subset, neighbor_count, {}), 0).clusters;
  if (subset.count() == samples.count()) {
    return clusters;
  }
  const IdMatrix nearest =
      samples.has_points()
          ? NeighborSearch::over(subset.points())->nearest(samples.points(), 1, {}).ids
          : nearest_in_rows(samples.squared_distances(chosen).transpose(), 1).ids;
  return ids_at(clusters, {nearest.data(), nearest.data() + nearest.size()});
}

LandmarkFit fit_landmarks(const Training& training, ProjectionOptions options,
                          const Progress& progress) {
  const Samples& samples = training.samples;
  const bool is_linear = options.method == ProjectionMethod::msnp;
  std::vector<Id> chosen = choose_landmarks(training.classes, options.landmark_count);
  if (is_linear || options.kernel.value_or(KernelType::gaussian) != KernelType::gaussian) {
    // Far outliers would claim the axes of a linear or polynomial map.
    chosen = Bulk(samples).within(Bulk::far, std::move(chosen));
  }
  const Samples subset = samples.subset(chosen);
  const Samples measured = by_distances(subset);
  NeighborGraph graph = graph_of(subset, options.neighbor_count, progress.part(0, 0.2));
  const bool is_lone = subset.count() == 1;
  const Dimension dimension = dimension_of(subset, graph.graph);
  const int axes = axes_for(options, dimension);
  const bool acts_on_points = is_linear && subset.has_points() && !is_lone;
  options.kernel_width /= training.normalization.unit;
  Learned learned = is_lone
                        ? standing_still(subset, axes)
                        : learn_projection({measured, acts_on_points ? subset.points() : Matrix(),
                                            graph.graph, ids_at(training.classes, chosen)},
                                           axes, options, progress.part(0.2, 1));
  if (!acts_on_points) {
    learned.projection.landmarks = ids_at(training.rows, chosen);
  }
  std::vector<Id> clusters = clusters_of(samples, chosen, subset, graph.neighbor_count);
  return {std::move(chosen), std::move(graph), std::move(learned), dimension, std::move(clusters)};
}

LandmarkFit fit_all_samples(const Training& training, const ProjectionOptions& options,
                            const Progress& progress) {
  const Samples& samples = training.samples;
  const int count = neighbor_count_for(samples, options.neighbor_count);
  Graph graph = nearest_graph(samples, count, progress.part(0, 0.3));
  const Dimension dimension = dimension_of(samples, graph);
  progress.report("Measuring geodesic distances", 0.3);
  auto [perplexity, affinities, clusters] = group(samples, graph, options.perplexity);
  if (members_by_label(training.classes).size() > 0) {
    affinities = {};
    affinities = class_affinities(samples, graph, count, training.classes, perplexity,
                                  progress.part(0.35, 0.45));
  }
  Learned learned = learn_local_map(samples, graph, affinities, axes_for(options, dimension),
                                    options.maximum_iterations, progress.part(0.45, 1));
  learned.projection.landmarks = training.rows;
  return {all_ids(samples.count()),
          {std::move(graph), {}, count},
          std::move(learned),
          dimension,
          std::move(clusters)};
}

LandmarkFit fit_map(const Training& training, const ProjectionOptions& options,
                    const Progress& progress) {
  LandmarkFit fit = allows_local_kernel(options) && training.samples.count() > 1
                        ? fit_all_samples(training, options, progress)
                        : fit_landmarks(training, options, progress);
  fit.learned.projection.normalization = training.normalization;
  return fit;
}

Matrix image_of(const Projection& projection, const Features& features, std::vector<Id> rows,
                const Progress& progress) {
  Matrix image = projection.apply(features, chosen_rows(features, std::move(rows)), progress);
  // The spread is summed as squares.
  if (!std::isfinite(image.squaredNorm())) {
    throw InputError("The kernel overflows for far outliers. Lower Degree, or remove them.");
  }
  return image;
}

Matrix own_image(const Projection& projection, const Training& training, const Progress& progress) {
  return projection.is_local() ? projection.weights
                               : image_of(projection, training.features, training.rows, progress);
}

std::optional<Trial> try_options(const Training& all, const ProjectionOptions& options,
                                 const Progress& progress) {
  const auto map = [&](const std::vector<Id>& fitted, const std::vector<Id>& fresh,
                       const Progress& own) {
    const Samples subset = all.samples.subset(fitted);
    const Training some{all.features, all.normalization, subset, ids_at(all.rows, fitted),
                        ids_at(all.classes, fitted)};
    const Projection projection = fit_map(some, options, own).learned.projection;
    Matrix places(fitted.size() + fresh.size(), projection.weights.cols());
    places << own_image(projection, some, {}),
        image_of(projection, all.features, ids_at(all.rows, fresh), {});
    return places;
  };
  return try_held_out(all.classes, map, progress);
}

// The local kernel trusts the metric. Where classes differ in features that hardly count in that,
// the Gaussian kernel can learn them, and takes its place in `options`.
std::optional<Trial> try_kernels(const Training& training, ProjectionOptions& options,
                                 const Progress& progress) {
  const std::optional<Trial> usual = try_options(training, options, progress.part(0, 0.5));
  if (!usual || options.kernel || !allows_local_kernel(options) ||
      !Trial{{1, 0}, usual->held_out}.clearly_beats(*usual)) {
    return usual;
  }
  ProjectionOptions gaussian = options;
  gaussian.kernel = KernelType::gaussian;
  require_landmark_memory(training.samples.count(), gaussian);
  const std::optional<Trial> rival = try_options(training, gaussian, progress.part(0.5, 1));
  if (!rival || !rival->clearly_beats(*usual)) {
    return usual;
  }
  options = gaussian;
  return rival;
}

void report(const Trial& trial, Embedding& embedding) {
  embedding.recognition = trial.recognition;
  if (trial.is_near_chance()) {
    embedding.warnings.push_back({Warning::Cause::near_chance,
                                  std::lround(100 * trial.recognition.rate),
                                  std::lround(100 * trial.recognition.chance)});
  }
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
  if (const std::vector<Id> shown = ids_at(landmarks, part.learned.recorded);
      size_of(shown) < image.rows()) {
    fit.reductions.push_back(Reduction::to_nearest(nearest_landmarks(fit.coordinates, shown)));
  }
  NeighborGraph& graph = part.graph;
  fit.strain = node_strain(graph.graph, rows_of(fit.coordinates, landmarks));
  if (size_of(landmarks) < image.rows()) {
    fit.strain = fit.reductions.copy(fit.strain);
  }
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

Outcome project(const Input& given, const Vector& labels, const ProjectionOptions& options,
                const Progress& progress) {
  require_usable(options);
  if (allows_local_kernel(options)) {
    require_local_memory(given.features.rows(), options);
  } else {
    require_landmark_memory(given.features.rows(), options);
  }
  require_workable_size(given.features);
  Input input = without_gaps(given, options.distance, progress);
  if (options.distance.metric == Metric::precomputed) {
    input.features = with_all_distances(input.features);
  }
  GatheredSamples gathered =
      gather_samples(input.features, options.distance, progress.part(0, 0.1));
  const Index count = gathered.samples.count();
  const Training training{input.features, gathered.normalization, gathered.samples,
                          first_rows(gathered.sample_of_row, count),
                          classes_of(labels, gathered.sample_of_row, count)};
  const double tried = labels.size() > 0 ? 0.4 : 0.1;
  ProjectionOptions chosen = options;
  const std::optional<Trial> trial = try_kernels(training, chosen, progress.part(0.1, tried));
  LandmarkFit fit = fit_map(training, chosen, progress.part(tried, 0.85));
  Projection& projection = fit.learned.projection;
  const Matrix learned = own_image(projection, training, progress.part(0.85, 0.95));

  progress.report("Measuring quality", 0.95);
  std::vector<Fit> fits;
  fits.push_back(extended_fit(fit, learned));
  const Presentation presentation{gathered.normalization, static_cast<int>(learned.cols()),
                                  options.maximum_iterations,
                                  rows_if_any(input.reference, training.rows)};
  Outcome outcome = assemble(gathered.samples, std::move(fits), {}, presentation);
  outcome.neighbor_count = fit.graph.neighbor_count;
  outcome.clusters = std::move(fit.clusters);
  outcome.filled_rows = input.filled_rows;
  add_local_dimension(gathered.samples, outcome.dimension);
  fold_in(learned, outcome.coordinates, projection);
  outcome.projection = std::move(projection);
  extend(outcome, Extension(Reduction::to_nearest(std::move(gathered.sample_of_row))),
         input.features.rows());
  outcome.clusters = numbered_by_size(std::move(outcome.clusters));
  add_warnings(outcome, input.features, options);
  if (trial) {
    report(*trial, outcome);
  }
  return outcome;
}

}  // namespace manifold
