#include "core/playback/player.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// What the solver's nodes do not show of the result fades in over this many last iterations.
constexpr Index settling_iterations = 20;

// From 0 to 1, starting and ending gently.
double eased(Index step, Index steps) {
  const double part = std::clamp(static_cast<double>(step) / static_cast<double>(steps), 0.0, 1.0);
  return part * part * (3 - 2 * part);
}

// What starts `shrinkage` times as far out as it ends closes in by a steady ratio, not by a steady
// step.
double way_left(double done, double shrinkage) {
  return shrinkage > 2 && std::isfinite(shrinkage)
             ? std::expm1((1 - done) * std::log(shrinkage)) / (shrinkage - 1)
             : 1 - done;
}

}  // namespace

Player::Player(Matrix start, Matrix end, Vector final_strain, Index last_frame)
    : start_(std::move(start)),
      end_(std::move(end)),
      final_strain_(std::move(final_strain)),
      last_(last_frame),
      radius_(rms_radius(end_)),
      shrinkage_(rms_radius(start_) / radius_) {}

void Player::add(std::vector<Id> members, Reductions reductions, Track track, double unit) {
  Motion motion{
      std::move(members), std::move(reductions), std::move(track.stages), unit, {}, {}, {}, {}, {}};
  const auto centred_rows = [&](const Matrix& all, Eigen::RowVector3d& centre) {
    Matrix rows = rows_of(all, motion.members);
    centre = mean_row(motion.reductions.means(rows));
    rows = (rows.rowwise() - centre) / unit;
    return rows;
  };
  const Matrix first = motion.stages.front().positions.cast<double>();
  motion.start_detail =
      to_floats(centred_rows(start_, motion.start_centre) - motion.reductions.extend(first));

  const Matrix last = motion.stages.back().positions.cast<double>();
  const Matrix end = centred_rows(end_, motion.end_centre);
  const Eigen::Matrix3d turn =
      nearest_rotation(last.transpose() * motion.reductions.means(end), Mirroring::forbidden);
  motion.turn = turn;
  motion.end_detail = to_floats(end.lazyProduct(turn.transpose()) - motion.reductions.extend(last));
  motions_.push_back(std::move(motion));
}

Frame Player::frame(Index number) const {
  number = std::clamp<Index>(number, 0, last_);
  const Index samples = start_.rows();
  Frame frame{Matrix(samples, 3), Matrix(samples, 3), Vector(samples)};
  for (const Motion& motion : motions_) {
    draw(motion, number, frame);
  }
  if (number == last_) {
    frame.strain = final_strain_;
  }
  const double done = static_cast<double>(number) / static_cast<double>(last_);
  for (const auto& [reduction, start_gap, end_gap] : extensions_) {
    frame = {reduction.extend(frame.positions), reduction.copy(frame.field),
             reduction.copy(frame.strain)};
    for (Index point = 0; point < start_gap.rows(); ++point) {
      const auto gap = start_gap.row(point);
      frame.positions.row(point) += way_left(done, gap.norm() / radius_) * gap;
    }
    if (end_gap.size() > 0) {
      frame.positions += done * end_gap;
    }
  }
  return frame;
}

void Player::draw(const Motion& motion, Index number, Frame& frame) const {
  const Stage& stage = motion.stages[std::min(number, size_of(motion.stages) - 1)];
  const double done = eased(number, last_);
  const Index settling = std::min(settling_iterations, last_);
  const double settled = eased(number - last_ + settling, settling);
  const Eigen::RowVector3d centre =
      motion.end_centre + way_left(done, shrinkage_) * (motion.start_centre - motion.end_centre);
  const Eigen::Matrix3d turn =
      motion.unit * Eigen::AngleAxisd(done * motion.turn.angle(), motion.turn.axis()).matrix();

  Matrix node_values(stage.field.rows(), 4);
  node_values << stage.field.cast<double>() * turn, stage.strain.cast<double>();
  const Matrix values = motion.reductions.copy(node_values);
  const Matrix* known = number == last_ ? &end_ : number == 0 ? &start_ : nullptr;
  const Matrix shape =
      known == nullptr ? motion.reductions.extend(stage.positions.cast<double>()) : Matrix();
  parallel_each(size_of(motion.members), [&](Index row) {
    const Id sample = motion.members[row];
    frame.field.row(sample) = values.row(row).head<3>();
    frame.strain[sample] = values(row, 3);
    if (known != nullptr) {
      frame.positions.row(sample) = known->row(sample);
    } else {
      const Eigen::RowVector3d place = shape.row(row) +
                                       (1 - done) * motion.start_detail.row(row).cast<double>() +
                                       settled * motion.end_detail.row(row).cast<double>();
      frame.positions.row(sample) = place * turn + centre;
    }
  });
}

}  // namespace manifold
