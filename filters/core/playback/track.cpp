#include "core/playback/track.h"

#include <utility>

#include "core/base/parallel.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Centres the stages, and describes them.
std::vector<Iteration> centre_stages(Recording& stages) {
  std::vector<Iteration> history(stages.size());
  const auto summarize = [&](Index index) {
    Stage& stage = stages[index];
    const Matrix positions = stage.positions.cast<double>();
    const PrincipalAxes pca = principal_axes(positions, positions.cols());
    stage.positions.rowwise() -= pca.mean.cast<float>();
    history[index] = {variance_ratios(pca.variances), stage.weights.repulsion,
                      stage.weights.elastic, stage.field.cast<double>().rowwise().norm().sum(),
                      stage.strain.mean()};
  };
  parallel_each(size_of(stages), summarize, 1 + light_block / stages[0].positions.rows());
  return history;
}

}  // namespace

std::array<double, recorded_axes> variance_ratios(const Vector& variances) {
  std::array<double, recorded_axes> ratios{};
  const double total = variances.sum();
  for (Index axis = 0; axis < std::min<Index>(recorded_axes, variances.size()); ++axis) {
    ratios[axis] = total > 0 ? variances[axis] / total : 0;
  }
  return ratios;
}

Track track_of(Recording stages, const Matrix& start) {
  Track track{{}, centre_stages(stages)};
  // Facing the previous view is also a step of subspace iteration towards the leading axes, and
  // unlike those axes themselves it cannot jump when two variances cross.
  Matrix view = start;
  for (Stage& stage : stages) {
    const Matrix overlap = Matrix(stage.positions.cast<double>()).transpose() * view;
    const FloatMatrix axes = nearest_rotation(overlap).cast<float>();
    stage.positions = stage.positions * axes;
    view = stage.positions.cast<double>();
    stage.field = stage.field * axes;
  }
  track.stages = std::move(stages);
  return track;
}

}  // namespace manifold
