#include "core/api/model.h"

#include <string>
#include <utility>

#include "core/base/memory.h"
#include "core/base/subset.h"
#include "core/reduce/neighborhoods.h"

namespace manifold {
namespace {

// What the interpolator keeps apart: layers on the way forward, and components on the way back.
// A learned map needs the interpolator only to tell how remote a row is.
Matrix separation_of(const Model& model, Direction direction) {
  const Matrix& coordinates = model.coordinates;
  if (direction == Direction::forward) {
    return model.projection ? Matrix::Zero(coordinates.rows(), 1) : coordinates;
  }
  // So large that the interpolator takes samples of different components for different layers.
  constexpr double gap_in_radii = 1000;
  const double radius = coordinates.cwiseAbs().maxCoeff<Eigen::PropagateNumbers>();
  Matrix separation(coordinates.rows(), coordinates.cols() + 1);
  separation << coordinates, gap_in_radii * radius * model.components;
  return separation;
}

// A model hides all rows that have no place. Those with gaps are shown again here, because the fit
// learned from them how to fill gaps.
Features as_the_fit_saw(Features features) {
  const std::vector<Id> hidden = features.hidden_rows();
  features.hide({});
  features.hide(ids_at(hidden, finite_rows(chosen_rows(features, hidden))));
  return features;
}

}  // namespace

void require_invertible(const Model& model) {
  if (model.distance.metric == Metric::precomputed) {
    throw InputError(
        "The Model was fitted on Precomputed distances, so it has no features to map back to.");
  }
}

Mapper::Mapper(const Model& model, Direction direction, const Progress& progress)
    : model_(model), direction_(direction), features_(model.features) {
  if (direction == Direction::inverse) {
    require_invertible(model);
  }
  if (may_fill_gaps(features_, model.distance)) {
    filler_.emplace(as_the_fit_saw(model.features), model.distance, progress.part(0, 0));
    features_ = filler_->filled(model.features, GapFiller::Rows::placed);
  }
  source_ = direction == Direction::forward ? features_ : Features(model.coordinates);
  if (!model.ground) {
    using FittedRows = Interpolator::FittedRows;
    interpolator_.emplace(source_, separation_of(model, direction),
                          direction == Direction::forward ? model.distance : DistanceOptions(),
                          progress.part(0, 0.5));
    if (direction == Direction::forward) {
      // In space, the affine fit is nearly as good, and many times faster.
      if (!model.projection && features_.width() > 3) {
        interpolator_->smooth_for(Features(model.coordinates), FittedRows::exact);
      }
    } else if (interpolator_->smooth_for(features_, FittedRows::denoised) &&
               (signal_ = signal_basis(features_, model.distance, progress.part(0.5, 1)))) {
      interpolator_->smooth_for(Features(signal_->scores), FittedRows::denoised);
    }
    return;
  }
  constexpr Index trials = 200;
  constexpr double nearly_all = 0.95;
  ground_.emplace(*model.ground, direction == Direction::inverse);
  placed_ = finite_rows(source_);
  if (placed_.empty()) {
    throw InputError("The Model has no row with a place.");
  }
  known_ = rows_of(source_.read_all(), placed_);
  search_ = NeighborSearch::over(known_);
  const Vector own =
      ground_->carry(rows_of(known_, spread_subset(known_.rows(), trials))).distances;
  tolerance_ = std::max(2 * sampled_quantile(own.size(), nearly_all, std::cref(own)),
                        model.ground->ground.usual_side() / 2);
}

Mapped Mapper::map_over_ground(const Features& rows) const {
  const Matrix points = rows.read_all();
  auto [values, distances] = ground_->carry(points);
  Mapped mapped{std::move(values),
                {std::move(distances), std::vector<std::uint8_t>(points.rows())}};
  const std::vector<Id> usable = finite_rows(rows);
  const auto correct = [&](Id query, const Neighbors& near, Index index) {
    // A fitted row gets its own values, also on a seam.
    if (const Id row = placed_[near.ids(index, 0)]; near.distances(index, 0) == 0) {
      const Features coordinates(model_.coordinates);
      (direction_ == Direction::forward ? coordinates : model_.features)
          .read({row, 1, 0, 3}, &mapped.values(usable[query], 0));
    }
  };
  visit_neighborhoods(*search_, known_, rows_of(points, usable), 1, {}, correct);
  for (Index row = 0; row < points.rows(); ++row) {
    mapped.remoteness.is_off[row] = mapped.remoteness.distances[row] <= tolerance_ ? 0 : 1;
  }
  return mapped;
}

Mapped Mapper::map(const Features& rows, const Progress& progress) const {
  if (!interpolator_) {
    progress.report("Placing samples", 0);
    return map_over_ground(rows);
  }
  if (direction_ == Direction::inverse) {
    return map_back(rows, progress);
  }
  if (filler_) {
    return map_forward(filler_->filled(rows), progress);
  }
  return map_forward(may_fill_gaps(rows, model_.distance)
                         ? GapFiller(features_, model_.distance, progress.part(0, 0)).filled(rows)
                         : rows,
                     progress);
}

Mapped Mapper::map_back(const Features& rows, const Progress& progress) const {
  // The result, and the caller's copy of it.
  constexpr double bytes_per_value = 2 * sizeof(double);
  const Index width = model_.features.width();
  require_memory(bytes_per_value * static_cast<double>(rows.rows()) * static_cast<double>(width),
                 "Mapping " + std::to_string(rows.rows()) + " samples back to " +
                     std::to_string(width) + " features",
                 "Map fewer samples at a time.");
  auto [reduction, remoteness] = interpolator_->place(rows, progress);
  Matrix values = signal_ ? signal_->features_of(reduction.extend(signal_->scores))
                          : reduction.extend(features_);
  if (filler_) {
    values(Eigen::indexing::all, filler_->empty_columns()).setConstant(NAN);
  }
  return {std::move(values), std::move(remoteness)};
}

Mapped Mapper::map_forward(const Features& rows, const Progress& progress) const {
  const double share = model_.projection ? 0.5 : 1;
  auto [reduction, remoteness] = interpolator_->place(rows, progress.part(0, share));
  if (!model_.projection) {
    return {reduction.extend(model_.coordinates), std::move(remoteness)};
  }
  Matrix values = model_.projection->apply(features_, rows, progress.part(share, 1));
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
