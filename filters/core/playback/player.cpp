#include "core/playback/player.h"

#include <numeric>
#include <utility>

#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Each iteration gets as much of the time as it has of the motion.
std::vector<double> paced_times(const std::vector<std::shared_ptr<const Motion>>& motions) {
  std::vector<double> times(1);
  for (const auto& motion : motions) {
    const Recording& stages = motion->track.stages;
    times.resize(std::max(times.size(), stages.size()));
    for (std::size_t stage = 1; stage < stages.size(); ++stage) {
      const FloatMatrix moves = stages[stage].positions - stages[stage - 1].positions;
      times[stage] += static_cast<double>(motion->members.size()) *
                      moves.cast<double>().rowwise().squaredNorm().mean();
    }
  }
  Eigen::Map<Eigen::ArrayXd> moves(times.data() + 1, size_of(times) - 1);
  moves = moves.sqrt();
  // No two iterations share a time.
  constexpr double least_share = 1e-6;
  moves += least_share * moves.sum() + std::numeric_limits<float>::min();
  std::partial_sum(times.begin(), times.end(), times.begin());
  moves /= double{times.back()};
  return times;
}

}  // namespace

Player::Player(Ends ends, Vector final_strain, std::vector<std::shared_ptr<const Motion>> motions)
    : ends_(std::move(ends)),
      final_strain_(std::move(final_strain)),
      motions_(std::move(motions)),
      times_(paced_times(motions_)),
      radius_(rms_radius(ends_.end)),
      shrinkage_(rms_radius(ends_.start) / radius_) {}

double Player::time_of(Index iteration) const {
  return iteration < std::max<Index>(1, size_of(times_) - 1) ? times_[iteration] : 1;
}

double Player::iteration_at(double time) const {
  const auto late = std::upper_bound(times_.begin(), times_.end(), std::max(0.0, time));
  const auto early = static_cast<double>(late - times_.begin() - 1);
  return late == times_.end() ? early : early + std::max(0.0, time - late[-1]) / (*late - late[-1]);
}

Frame Player::of_samples(double time, bool with_normals) const {
  time = std::clamp(time, 0.0, 1.0);
  const Index samples = ends_.start.rows();
  const bool has_heights = std::any_of(extensions_.begin(), extensions_.end(),
                                       [](const Extension& own) { return own.heights.size() > 0; });
  Frame frame{Matrix(samples, 3), Matrix(samples, 3), Vector(samples),
              Matrix::Zero(has_heights || with_normals ? samples : 0, 3)};
  if (time == 1) {
    frame.normals.col(2).setOnes();
  }
  for (const auto& motion : motions_) {
    draw(*motion, {time, iteration_at(time)}, frame);
  }
  if (time == 0 || time == 1) {
    frame.positions = time == 0 ? ends_.start : ends_.end;
  }
  if (time == 1) {
    frame.strain = final_strain_;
  }
  return frame;
}

Frame Player::extended(Frame frame, double time) const {
  time = std::clamp(time, 0.0, 1.0);
  for (const auto& [reduction, start_gap, end_gap, heights, keeps_heights] : extensions_) {
    Matrix positions = reduction.extend(frame.positions);
    if (heights.size() > 0) {
      positions +=
          (keeps_heights ? 1 : 1 - time) * heights.asDiagonal() * reduction.extend(frame.normals);
    }
    frame = {std::move(positions), reduction.copy(frame.field), reduction.copy(frame.strain), {}};
    for (Index point = 0; point < start_gap.rows() && time < 1; ++point) {
      const auto gap = start_gap.row(point);
      frame.positions.row(point) += way_left(time, gap.norm() / radius_) * gap;
    }
    if (end_gap.size() > 0) {
      frame.positions += time * end_gap;
    }
  }
  if (!shift_.isZero(0)) {
    frame.positions.rowwise() += eased(time) * shift_;
  }
  return frame;
}

Matrix Player::carry(Matrix values) const {
  for (const Extension& extension : extensions_) {
    values = extension.reduction.extend(values);
  }
  return values;
}

Id Player::sample_of(Id point) const {
  for (auto extension = extensions_.rbegin(); extension != extensions_.rend(); ++extension) {
    point = extension->reduction.nearest[point];
  }
  return point;
}

void Player::draw(const Motion& motion, Moment moment, Frame& frame) const {
  // The turning is over while the shape still has depth, so that it is not seen edge-on.
  constexpr double turning = 0.6;
  const Eigen::RowVector3d centre =
      motion.end_centre +
      way_left(eased(moment.time), shrinkage_) * (motion.start_centre - motion.end_centre);
  const Eigen::Matrix3d turn =
      Eigen::AngleAxisd(eased(moment.time / turning) * motion.turn.angle(), motion.turn.axis())
          .matrix();
  const Frame shape = motion.shape(moment, ends_);
  const bool has_normals = moment.time < 1 && frame.normals.size() > 0 && shape.normals.size() > 0;
  parallel_each(size_of(motion.members), [&](Index row) {
    const Id sample = motion.members[row];
    frame.positions.row(sample) = motion.unit * shape.positions.row(row).head<3>() * turn + centre;
    frame.field.row(sample) = motion.unit * shape.field.row(row).head<3>() * turn;
    frame.strain[sample] = shape.strain[row];
    if (has_normals) {
      frame.normals.row(sample) = shape.normals.row(row).head<3>() * turn;
    }
  });
}

}  // namespace manifold
