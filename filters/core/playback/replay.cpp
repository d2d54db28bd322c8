#include "core/playback/replay.h"

#include <utility>

#include "core/base/fixed_width.h"
#include "core/linalg/pca.h"

namespace manifold {

Replay::Replay(std::vector<Id> samples, Reductions reductions, Track recorded, double scale,
               const Ends& ends)
    : stages_(std::move(recorded.stages)), reductions_(std::move(reductions)) {
  members = std::move(samples);
  history = std::move(recorded.history);
  for (std::size_t stage = 1; stage < stages_.size(); ++stage) {
    const FloatMatrix ways = stages_[stage].positions - stages_[stage - 1].positions;
    moves.push_back(ways.cast<double>().rowwise().squaredNorm().mean());
  }
  unit = scale;
  const auto centred_rows = [&](const Matrix& all, Eigen::RowVector3d& centre) {
    Matrix rows = rows_of(all, members);
    centre = mean_row(reductions_.means(rows));
    rows = (rows.rowwise() - centre) / unit;
    return rows;
  };
  const Matrix first = stages_.front().positions.cast<double>();
  start_detail_ = to_floats(centred_rows(ends.start, start_centre) - reductions_.extend(first));

  const Matrix last = stages_.back().positions.cast<double>();
  const Matrix end = centred_rows(ends.end, end_centre);
  const Eigen::Matrix3d rotation =
      nearest_rotation(last.transpose() * reductions_.means(end), Mirroring::forbidden);
  turn = rotation;
  end_detail_ = to_floats(end.lazyProduct(rotation.transpose()) - reductions_.extend(last));
}

void Replay::draw(Moment moment, const Bearing& bearing, const Ends& /*ends*/, Frame& frame) const {
  // The share of the time in which the result's detail comes in.
  constexpr double settling = 0.4;
  const Between between = stages_at(moment);
  const auto blended = [&](auto values) -> Matrix {
    return (1 - between.share) * (stages_[between.early].*values).template cast<double>() +
           between.share * (stages_[between.late].*values).template cast<double>();
  };
  const Eigen::Matrix3d axes = unit * bearing.axes;
  const Matrix field = blended(&Stage::field);
  const Matrix strain = blended(&Stage::strain);
  const Matrix places = moment.time < 1 ? reductions_.extend(blended(&Stage::positions)) : Matrix();
  const double left = 1 - eased(moment.time);
  const double settled = eased(1 - (1 - moment.time) / settling);
  parallel_each(size_of(members), [&](Index row) {
    const Id sample = members[row];
    Index node = row;
    for (auto reduction = reductions_.rbegin(); reduction != reductions_.rend(); ++reduction) {
      node = reduction->nearest[node];
    }
    row_at<3>(frame.field, sample) = row_at<3>(field, node) * axes;
    if (moment.time < 1) {
      const Row<3> place = row_at<3>(places, row) +
                           left * start_detail_.row(row).head<3>().cast<double>() +
                           settled * end_detail_.row(row).head<3>().cast<double>();
      row_at<3>(frame.positions, sample) = place * axes + bearing.centre;
      frame.strain[sample] = strain(node, 0);
    }
  });
}

}  // namespace manifold
