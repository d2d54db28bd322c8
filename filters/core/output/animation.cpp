#include "core/output/animation.h"

#include <cmath>
#include <utility>

#include "core/analysis/pca.h"
#include "core/base/subset.h"

namespace manifold {
namespace {

// What the solver's nodes do not show of the result fades in over this many last iterations.
constexpr Index settling_iterations = 20;

// From 0 to 1, starting and ending gently.
double eased(Index step, Index steps) {
  const double part = std::clamp(static_cast<double>(step) / static_cast<double>(steps), 0.0, 1.0);
  return part * part * (3 - 2 * part);
}

}  // namespace

Animation::Animation(Matrix start, Matrix end, Vector final_strain, Index last_iteration)
    : start_(std::move(start)),
      end_(std::move(end)),
      final_strain_(std::move(final_strain)),
      last_(last_iteration),
      shrinkage_(rms_radius(start_) / rms_radius(end_)) {}

void Animation::add(std::vector<Id> members, Lift lift, Track track, double unit) {
  Actor actor{
      std::move(members), std::move(lift), std::move(track.stages), unit, {}, {}, {}, {}, {}};
  const auto centred_rows = [&](const Matrix& all, Eigen::RowVector3d& centre) {
    Matrix rows = rows_of(all, actor.members);
    centre = mean_row(actor.lift.means(rows));
    rows = (rows.rowwise() - centre) / unit;
    return rows;
  };
  const Matrix first = actor.stages.front().positions.cast<double>();
  actor.start_detail =
      to_floats(centred_rows(start_, actor.start_centre) - actor.lift.affine(first));

  const Matrix last = actor.stages.back().positions.cast<double>();
  const Matrix end = centred_rows(end_, actor.end_centre);
  const Eigen::Matrix3d turn =
      nearest_rotation(last.transpose() * actor.lift.means(end), Mirroring::forbidden);
  actor.turn = turn;
  actor.end_detail = to_floats(end.lazyProduct(turn.transpose()) - actor.lift.affine(last));
  actors_.push_back(std::move(actor));
}

Frame Animation::frame(Index iteration) const {
  iteration = std::clamp<Index>(iteration, 0, last_);
  const Index samples = start_.rows();
  Frame frame{Matrix(samples, 3), Matrix(samples, 3), Vector(samples)};
  for (const Actor& actor : actors_) {
    draw(actor, iteration, frame);
  }
  if (iteration == last_) {
    frame.strain = final_strain_;
  }
  return frame;
}

void Animation::draw(const Actor& actor, Index iteration, Frame& frame) const {
  const Stage& stage = actor.stages[std::min(iteration, size_of(actor.stages) - 1)];
  const double done = eased(iteration, last_);
  const Index settling = std::min(settling_iterations, last_);
  const double settled = eased(iteration - last_ + settling, settling);
  // Pieces that start far apart close in by a steady ratio, not by a steady step.
  const double way_left = shrinkage_ > 2 && std::isfinite(shrinkage_)
                              ? std::expm1((1 - done) * std::log(shrinkage_)) / (shrinkage_ - 1)
                              : 1 - done;
  const Eigen::RowVector3d centre =
      actor.end_centre + way_left * (actor.start_centre - actor.end_centre);
  const Eigen::Matrix3d turn =
      actor.unit * Eigen::AngleAxisd(done * actor.turn.angle(), actor.turn.axis()).matrix();

  Matrix node_values(stage.field.rows(), 4);
  node_values << stage.field.cast<double>() * turn, stage.strain.cast<double>();
  const Matrix values = actor.lift.constant(node_values);
  const Matrix* known = iteration == last_ ? &end_ : iteration == 0 ? &start_ : nullptr;
  const Matrix shape =
      known == nullptr ? actor.lift.affine(stage.positions.cast<double>()) : Matrix();
  parallel_each(size_of(actor.members), [&](Index row) {
    const Id sample = actor.members[row];
    frame.field.row(sample) = values.row(row).head<3>();
    frame.strain[sample] = values(row, 3);
    if (known != nullptr) {
      frame.positions.row(sample) = known->row(sample);
    } else {
      const Eigen::RowVector3d place = shape.row(row) +
                                       (1 - done) * actor.start_detail.row(row).cast<double>() +
                                       settled * actor.end_detail.row(row).cast<double>();
      frame.positions.row(sample) = place * turn + centre;
    }
  });
}

}  // namespace manifold
