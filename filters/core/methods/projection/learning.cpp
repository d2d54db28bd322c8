#include "core/methods/projection/learning.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/linalg/pca.h"
#include "core/methods/projection/affinities.h"
#include "core/methods/projection/conjugate_gradients.h"

namespace manifold {
namespace {

// The coefficients of the principal axes in the method's feature space, at an RMS radius of 1.
Matrix principal_start(const Matrix& kernel, const MapSpace& space, Index dimension,
                       ProjectionMethod method) {
  const Spectrum spectrum = leading_spectrum(kernel, dimension);
  const Eigen::ArrayXd shares = spectrum.values / spectrum.values[0];
  const Vector factors = holds_variance(spectrum.values, negligible_variance)
                             .select(shares.pow(method == ProjectionMethod::kmsnp1 ? -1 : -0.5), 0);
  const Matrix start = spectrum.vectors.transpose() * factors.asDiagonal();
  const double radius = rms_radius(space.coordinates(start));
  if (!std::isnormal(radius)) {
    throw InputError("The kernel cannot tell the samples apart. Set Kernel Width to 0.");
  }
  return leading_columns(start, dimension) / radius;
}

// Without labels, further neighbours are ever more often of another kind, so few serve best. With
// labels they never are, and many draw each class together.
Perplexity perplexity_for(const ProjectionOptions& options, Index count) {
  constexpr double samples_per_neighbor = 250;
  constexpr double least = 3;
  constexpr double labelled = 40;
  if (options.perplexity > 0) {
    return {options.perplexity, options.perplexity};
  }
  return {std::max(least, static_cast<double>(count) / samples_per_neighbor), labelled};
}

// As with a prior, more samples outweigh it. The norm of KMSNP1 squares the kernel's eigenvalues,
// and so weighs detail far more.
double penalty_for(const ProjectionOptions& options, Index count) {
  const double usual = options.method == ProjectionMethod::kmsnp1 ? 0.01 : 0.1;
  return options.regularization * usual / static_cast<double>(count);
}

bool has_settled(const std::vector<double>& costs) {
  // In nats. Recognition stops improving well before the cost falls this slowly.
  constexpr double least_gain = 0.005;
  constexpr std::size_t window = 10;
  return costs.size() > window && costs[costs.size() - 1 - window] - costs.back() < least_gain;
}

// Steps solvers, one after another, and records their iterations as one run.
struct Recorder {
  const Graph& graph;
  double radius;
  int iterations;
  const Progress& progress;
  Recording& recording;

  // Gives the landmarks their own RMS radius.
  [[nodiscard]] double scale_of(const ConjugateGradients& solver) const {
    return radius / rms_radius(solver.coordinates());
  }

  void record(const ConjugateGradients& solver) const {
    progress.report("Learning the projection",
                    static_cast<double>(recording.size()) / (iterations + 1));
    const double scale = scale_of(solver);
    const Matrix coordinates = scale * solver.coordinates();
    recording.push_back({coordinates.cast<float>(), (scale * solver.field()).cast<float>(),
                         node_strain(graph, coordinates).cast<float>(), Weights{0, 0}});
  }

  // Returns whether the solver settled by iteration `last`.
  // NOLINTNEXTLINE(modernize-use-nodiscard): a first phase need not settle.
  bool descend(ConjugateGradients& solver, Index last) const {
    std::vector<double> costs{solver.cost()};
    while (!has_settled(costs) && size_of(recording) <= last) {
      if (!solver.step()) {
        return true;
      }
      record(solver);
      costs.push_back(solver.cost());
    }
    return has_settled(costs);
  }
};

// A first phase with stronger attraction gathers clusters and untangles sheets, as in t-SNE.
Matrix untangled(Affinities affinities, const MapSpace& space, double penalty, const Matrix& start,
                 const Recorder& recorder) {
  constexpr double exaggeration = 12;
  constexpr int most_iterations = 30;
  for (Affinity& affinity : affinities.items) {
    affinity.probability *= exaggeration;
  }
  ConjugateGradients solver(affinities, space, penalty, start);
  recorder.record(solver);
  recorder.descend(solver, std::min(most_iterations, recorder.iterations / 4));
  return solver.coefficients() / std::min(1.0, rms_radius(solver.coordinates()));
}

}  // namespace

Learned learn_projection(const Landmarks& landmarks, Index dimension,
                         const ProjectionOptions& options, const Progress& progress) {
  const Index count = landmarks.samples.count();
  progress.report("Measuring geodesic distances", 0);
  const Affinities affinities = geodesic_affinities(
      landmarks.samples, landmarks.graph, landmarks.classes, perplexity_for(options, count));
  Learned learned;
  learned.recorded = all_ids(count);
  Projection& projection = learned.projection;
  Matrix kernel = landmarks.samples.squared_distances(all_ids(count));
  projection.kernel = fit_kernel(kernel,
                                 options.method == ProjectionMethod::msnp
                                     ? KernelType::linear
                                     : options.kernel.value_or(KernelType::gaussian),
                                 options.kernel_width, options.degree);
  projection.kernel.apply(kernel);
  if (!kernel.allFinite()) {
    throw InputError("The kernel overflows. Lower Degree, or set Kernel Width to 0.");
  }
  const bool acts_on_points = landmarks.points.size() > 0;
  const RowVector mean = mean_row(acts_on_points ? landmarks.points : kernel);
  centre_doubly(kernel, mean_row(kernel));
  const MapSpace space =
      acts_on_points ? MapSpace::of_features(landmarks.points.rowwise() - mean)
      : options.method == ProjectionMethod::kmsnp1
          ? MapSpace::of_features(kernel)
          : MapSpace::of_kernel(kernel, options.distance.metric != Metric::precomputed);

  const Recorder recorder{landmarks.graph, std::sqrt(projection.kernel.squared_radii.mean()),
                          options.maximum_iterations, progress, learned.recording};
  const double penalty = penalty_for(options, count);
  const Matrix start = principal_start(kernel, space, dimension, options.method);
  ConjugateGradients solver(affinities, space, penalty,
                            untangled(affinities, space, penalty, start, recorder));
  learned.converged = recorder.descend(solver, options.maximum_iterations);
  projection.weights = recorder.scale_of(solver) * space.weights(solver.coefficients());
  if (!acts_on_points) {
    projection.weights = centred(projection.weights);
  }
  projection.bias = -mean.lazyProduct(projection.weights);
  return learned;
}

}  // namespace manifold
