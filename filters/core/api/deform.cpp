#include "core/api/deform.h"

#include "core/api/clouds.h"
#include "core/api/extend.h"
#include "core/api/meshes.h"
#include "core/data/gap_filler.h"
#include "core/data/gather.h"
#include "core/methods/springs/stepwise.h"

namespace manifold {

namespace {

// Moves the map so that the row nearest to a place in the input lies at its origin.
void move_to_origin(const Eigen::RowVector3d& place, Outcome& outcome) {
  const Index rows = outcome.coordinates.rows();
  const Matrix start = outcome.player.start().topRows(rows);
  Index row = 0;
  (start.rowwise() - place).rowwise().squaredNorm().minCoeff<Eigen::PropagateNumbers>(&row);
  const RowVector offset = outcome.coordinates.row(row);
  outcome.coordinates.rowwise() -= offset;
  if (outcome.ground) {
    outcome.ground->map.rowwise() -= offset;
  }
  outcome.player.shift(-outcome.origin - leading_columns(offset, 3));
  outcome.origin.setZero();
}

// Replaces the usual advice to raise the output dimension, which does not help with a surface.
void warn_as_surface(const SurfaceOptions& options, Outcome& outcome) {
  std::vector<Warning>& warnings = outcome.warnings;
  const bool has_fault = !warnings.empty() && !warnings.back().fault().empty();
  if (outcome.is_flat_surface) {
    if (has_fault) {
      warnings.back().cause = Warning::Cause::covered_surface;
    }
  } else if (has_fault || outcome.quality.strain > options.maximum_strain) {
    warnings.resize(warnings.size() - (has_fault ? 1 : 0));
    warnings.push_back({Warning::Cause::no_surface});
  }
}

}  // namespace

Outcome deform(const Input& input, const DeformationOptions& options, const Progress& progress) {
  require_valid(options);
  require_valid(options.surface);
  require_workable_size(input.features);
  if (options.solver == Solver::stepwise) {
    require_valid(options.stepwise);
    require_bearable_stepwise(input.features.rows(), input.features.width(), options);
  }
  Outcome outcome =
      input.cells.empty()
          ? deform_cloud(without_gaps(input, options.distance, progress), options, progress)
          : deform_mesh(input, options, progress);
  if (outcome.local_dimensions.size() == 0) {
    outcome.local_dimensions = outcome.coordinates.col(0).array().isNaN().select(
        NAN, Vector::Constant(outcome.coordinates.rows(), outcome.dimension.local));
  }
  if (options.surface.origin) {
    move_to_origin(Eigen::RowVector3d(options.surface.origin->data()), outcome);
  }
  add_warnings(outcome, input.features, options);
  if (options.surface.is_asked || outcome.is_flat_surface) {
    warn_as_surface(options.surface, outcome);
  }
  if (!outcome.dimension.is_low && options.output_dimension == 0) {
    outcome.warnings.push_back({Warning::Cause::no_low_dimension, outcome.dimension.estimate});
  }
  return outcome;
}

}  // namespace manifold
