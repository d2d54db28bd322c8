#include "core/data/options.h"

#include <cmath>
#include <string>

#include "core/base/errors.h"

namespace manifold {

void require_between(const char* name, int value, int low, int high) {
  if (value < low || value > high) {
    throw InputError(std::string(name) + " is " + std::to_string(value) + ", but must be from " +
                     std::to_string(low) + " to " + std::to_string(high) + ".");
  }
}

void require_valid(const EmbeddingOptions& options) {
  require_between("Output Dimension", options.output_dimension, 0, output_dimension_limit);
  require_between("Number Of Neighbors", options.neighbor_count, 0, neighbor_count_limit);
  require_between("Maximum Iterations", options.maximum_iterations, 1, iteration_limit);
}

void require_valid(const StepwiseOptions& options) {
  if (!(options.repulsion_weight > 0 && options.elastic_weight > 0 && options.step_size > 0)) {
    throw InputError("The repulsion weight, elastic weight and step size must be positive.");
  }
  if (options.period < 2 || options.steps_per_iteration < 1 || !(options.threshold >= 0)) {
    throw InputError(
        "The period must be at least 2, the steps per iteration at least 1, and the threshold not "
        "negative.");
  }
}

void require_valid(const SurfaceOptions& options) {
  if (!(options.maximum_strain > 0)) {
    throw InputError("Maximum Strain must be positive.");
  }
  if (!(options.smoothing_length >= 0 && std::isfinite(options.smoothing_length))) {
    throw InputError("Smoothing Length must be finite, and not negative.");
  }
  for (const auto& [x, y, z] :
       {options.x_direction, options.origin.value_or(options.x_direction)}) {
    if (!std::isfinite(x + y + z)) {
      throw InputError("X Direction and Origin must be finite.");
    }
  }
}

}  // namespace manifold
