#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

namespace manifold {

enum class Metric { euclidean, cosine, precomputed };

/// How the distance between two rows is measured.
struct DistanceOptions {
  Metric metric = Metric::euclidean;
  /// Scales the features first. Ignored for a precomputed matrix.
  bool standardize = false;
  /// The factor on each feature, if they are scaled. With none, each gets unit variance.
  std::vector<double> scales{};
};

/// What every method of embedding takes.
struct EmbeddingOptions {
  DistanceOptions distance;
  /// 0 uses the estimate.
  int output_dimension = 0;
  /// 0 chooses from the data. Ignored where cells define the neighbours.
  int neighbor_count = 0;
  int maximum_iterations = 200;
};

/// The settings of the paper's iteration. All are free of units and of the number of samples.
struct StepwiseOptions {
  /// The peak of a1, given as the mean strain at which the springs would balance it if a2 were 1.
  double repulsion_weight = 0.2;
  /// a2. Only the ratio of the two weights matters to the shape.
  double elastic_weight = 1;
  /// Scales the field into a move. Up to 1, the steps are stable.
  double step_size = 0.9;
  /// The steps in which a1 rises and falls once.
  int period = 6900;
  /// Stops when the mean of |V| falls below this share of the mean rest length.
  double threshold = 1e-6;
  /// The steps between two recorded iterations.
  int steps_per_iteration = 100;
};

/// How a surface is laid in the plane.
struct SurfaceOptions {
  /// Whether the input is taken for a surface from the start, and its map is squared up. Else the
  /// map is on its principal axes, and a cloud is a surface only if springs cannot flatten it.
  bool is_asked = false;
  /// Cuts are added until the RMS relative change of the edge lengths is below this.
  double maximum_strain = std::numeric_limits<double>::infinity();
  /// Whether the frames end with each point at its height over the map.
  bool keeps_height = false;
  /// Relief narrower than this is height, not surface.
  double smoothing_length = 0;
  bool shows_inside = false;
  /// Zero, or the direction in the input that the first axis follows.
  std::array<double, 3> x_direction{};
  /// A place in the input whose nearest point goes to the origin.
  std::optional<std::array<double, 3>> origin;
};

enum class Solver { accelerated, stepwise };

struct DeformationOptions : EmbeddingOptions {
  Solver solver = Solver::accelerated;
  StepwiseOptions stepwise;
  SurfaceOptions surface;
};

constexpr int output_dimension_limit = 24;
/// Wide samples are moved in this many of their principal axes.
constexpr int working_axes = output_dimension_limit;
constexpr int neighbor_count_limit = 256;
constexpr int iteration_limit = 100000;

/// These throw InputError, naming the setting that is out of range.
void require_between(const char* name, int value, int low, int high);
void require_valid(const EmbeddingOptions& options);
void require_valid(const StepwiseOptions& options);
void require_valid(const SurfaceOptions& options);

}  // namespace manifold
