#include "core/playback/player.h"

#include <numeric>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Each iteration gets as much of the time as it has of the motion.
std::vector<double> paced_times(const std::vector<std::shared_ptr<const Motion>>& motions) {
  std::vector<double> times(1);
  for (const auto& motion : motions) {
    times.resize(std::max(times.size(), motion->moves.size() + 1));
    for (std::size_t step = 0; step < motion->moves.size(); ++step) {
      times[step + 1] += static_cast<double>(motion->members.size()) * motion->moves[step];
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

bool Player::has_heights() const {
  return std::any_of(extensions_.begin(), extensions_.end(),
                     [](const Extension& own) { return own.heights.size() > 0; });
}

Frame Player::at(double time) const {
  Frame frame = of_samples(time);
  frame.positions = positions(frame, time);
  frame.normals = {};
  for (const Extension& extension : extensions_) {
    frame.field = extension.reduction.copy(frame.field);
    frame.strain = extension.reduction.copy(frame.strain);
  }
  return frame;
}

Frame Player::of_samples(double time, bool with_normals) const {
  time = std::clamp(time, 0.0, 1.0);
  const Index samples = ends_.start.rows();
  Frame frame = time == 1 ? Frame{ends_.end, Matrix(samples, 3), final_strain_, {}}
                          : Frame{Matrix(samples, 3), Matrix(samples, 3), Vector(samples),
                                  Matrix::Zero(has_heights() || with_normals ? samples : 0, 3)};
  const Moment moment{time, iteration_at(time)};
  const auto draw = [&](Index index) {
    motions_[index]->draw(moment, bearing_of(*motions_[index], time), ends_, frame);
  };
  parallel_each(size_of(motions_), draw, 1);
  if (time == 0) {
    frame.positions = ends_.start;
  }
  return frame;
}

Matrix Player::start() const {
  return positions(has_heights() ? of_samples(0) : Frame{ends_.start, {}, {}, {}}, 0);
}

Matrix Player::positions(const Frame& frame, double time) const {
  time = std::clamp(time, 0.0, 1.0);
  Matrix places = extensions_.empty()
                      ? frame.positions
                      : extended(extensions_.front(), frame.positions, frame.normals, time);
  for (std::size_t index = 1; index < extensions_.size(); ++index) {
    places = extended(extensions_[index], places, {}, time);
  }
  if (!shift_.isZero(0)) {
    places.rowwise() += eased(time) * shift_;
  }
  return places;
}

Matrix Player::extended(const Extension& extension, const Matrix& places, const Matrix& normals,
                        double time) const {
  Matrix points = extension.reduction.extend(places);
  const Vector& heights = extension.heights;
  const double raised = heights.size() == 0 ? 0 : extension.keeps_heights ? 1 : 1 - time;
  const bool has_start_gap = extension.start_gap.size() > 0 && time < 1;
  const bool has_end_gap = extension.end_gap.size() > 0;
  if (raised == 0 && !has_start_gap && !has_end_gap) {
    return points;
  }
  const Matrix uprights = raised > 0 && time < 1 ? extension.reduction.extend(normals) : Matrix();
  parallel_each(points.rows(), [&](Index point) {
    auto place = row_at<3>(points, point);
    if (raised > 0) {
      place += raised * heights[point] *
               (time < 1 ? Row<3>(row_at<3>(uprights, point)) : Row<3>(Row<3>::UnitZ()));
    }
    if (has_start_gap) {
      const Row<3> gap = row_at<3>(extension.start_gap, point);
      place += way_left(time, gap.norm() / radius_) * gap;
    }
    if (has_end_gap) {
      place += time * row_at<3>(extension.end_gap, point);
    }
  });
  return points;
}

Matrix Player::carry(Matrix values) const {
  for (const Extension& extension : extensions_) {
    values = extension.reduction.extend(values);
  }
  return values;
}

Id Player::sample_of(Id point) const {
  for (auto extension = extensions_.rbegin(); extension != extensions_.rend(); ++extension) {
    point = point == no_id ? no_id : extension->reduction.nearest[point];
  }
  return point;
}

Bearing Player::bearing_of(const Motion& motion, double time) const {
  // The turning is over while the shape still has depth, so that it is not seen edge-on.
  constexpr double turning = 0.6;
  return {
      Eigen::AngleAxisd(eased(time / turning) * motion.turn.angle(), motion.turn.axis()).matrix(),
      motion.end_centre +
          way_left(eased(time), shrinkage_) * (motion.start_centre - motion.end_centre)};
}

}  // namespace manifold
