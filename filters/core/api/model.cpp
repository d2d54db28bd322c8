#include "core/api/model.h"

#include <string>
#include <utility>

#include "core/base/memory.h"

namespace manifold {
namespace {

// What the interpolator keeps apart: layers on the way forward, and components on the way back.
// A learned map needs the interpolator only to tell how remote a row is.
Matrix separation_of(const Model& model, Direction direction) {
  const Matrix& coordinates = model.coordinates;
  if (direction == Direction::forward) {
    return model.projection ? Matrix::Zero(coordinates.rows(), 1) : coordinates;
  }
  // Beyond any stretch, for any two samples.
  constexpr double gap_in_radii = 1000;
  const double radius = coordinates.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
  Matrix separation(coordinates.rows(), coordinates.cols() + 1);
  separation << coordinates, gap_in_radii * radius * model.components;
  return separation;
}

}  // namespace

Mapper::Mapper(const Model& model, Direction direction, const Progress& progress)
    : model_(model),
      direction_(direction),
      source_(direction == Direction::forward ? model.features : Features(model.coordinates)),
      interpolator_(source_, separation_of(model, direction),
                    direction == Direction::forward ? model.distance : DistanceOptions(),
                    progress) {}

Mapped Mapper::map(const Features& rows, const Progress& progress) const {
  if (direction_ == Direction::inverse) {
    // The result, and the caller's copy of it.
    constexpr double bytes_per_value = 2 * sizeof(double);
    const Index width = model_.features.width();
    require_memory(bytes_per_value * static_cast<double>(rows.rows()) * static_cast<double>(width),
                   "Mapping " + std::to_string(rows.rows()) + " samples back to " +
                       std::to_string(width) + " features",
                   "Map fewer samples at a time.");
    auto [reduction, remoteness] = interpolator_.place(rows, progress);
    return {reduction.extend(model_.features), std::move(remoteness)};
  }
  const double share = model_.projection ? 0.5 : 1;
  auto [reduction, remoteness] = interpolator_.place(rows, progress.part(0, share));
  if (!model_.projection) {
    return {reduction.extend(model_.coordinates), std::move(remoteness)};
  }
  Matrix values = model_.projection->apply(model_.features, rows, progress.part(share, 1));
  // The projection returns a fitted row only to within round-off.
  for (Index row = 0; row < values.rows(); ++row) {
    if (remoteness.distances[row] == 0 &&
        reduction.slopes.middleRows(reduction.anchors.starts[row], anchor_count - 1).isZero(0)) {
      values.row(row) = model_.coordinates.row(reduction.nearest[row]);
    }
  }
  return {std::move(values), std::move(remoteness)};
}

}  // namespace manifold
