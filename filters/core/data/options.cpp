#include "core/data/options.h"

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

}  // namespace manifold
