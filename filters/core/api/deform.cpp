#include "core/api/deform.h"

#include "core/api/clouds.h"
#include "core/api/extend.h"
#include "core/api/meshes.h"
#include "core/data/gather.h"
#include "core/methods/springs/stepwise.h"

namespace manifold {

Outcome deform(const Input& input, const DeformationOptions& options, const Progress& progress) {
  require_valid(options);
  require_workable_size(input.features);
  if (options.solver == Solver::stepwise) {
    require_valid(options.stepwise);
    require_bearable_stepwise(input.features.rows(), input.features.width(), options);
  }
  Outcome outcome = input.cells.empty() ? deform_cloud(input, options, progress)
                                        : deform_mesh(input, options, progress);
  add_warnings(outcome, input.features, options);
  if (!outcome.dimension.is_low && options.output_dimension == 0) {
    outcome.warnings.push_back({Warning::Cause::no_low_dimension, outcome.dimension.estimate});
  }
  return outcome;
}

}  // namespace manifold
