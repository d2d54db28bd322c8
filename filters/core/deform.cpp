#include "core/deform.h"

#include <string>

#include "core/deformation/stepwise.h"
#include "core/output/points.h"
#include "core/pipeline/clouds.h"
#include "core/pipeline/meshes.h"
#include "core/samples/gather.h"

namespace manifold {
namespace {

void warn_of_doubts(const DeformationOptions& options, Embedding& embedding) {
  warn_if_unsettled(embedding, options.maximum_iterations);
  if (!embedding.dimension.is_low && options.output_dimension == 0) {
    embedding.warnings.push_back("The data shows no low dimension: it fills at least " +
                                 std::to_string(embedding.dimension.estimate) +
                                 " axes. Set Output Dimension for a map with fewer.");
  }
}

}  // namespace

Embedding deform(const Input& input, const DeformationOptions& options, const Progress& progress) {
  require_valid(options);
  require_workable_size(input.features);
  if (options.solver == Solver::stepwise) {
    require_valid(options.stepwise);
    require_bearable_stepwise(input.features.rows(), input.features.width(), options);
  }
  Embedding embedding = input.cells.empty() ? deform_cloud(input, options, progress)
                                            : deform_mesh(input, options, progress);
  warn_of_missing_rows(embedding);
  warn_of_doubts(options, embedding);
  return embedding;
}

}  // namespace manifold
