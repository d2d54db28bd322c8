#include "core/playback/replay.h"

#include <utility>

#include "core/linalg/pca.h"

namespace manifold {

Replay::Replay(std::vector<Id> samples, Reductions reductions, Track recorded, double scale,
               const Ends& ends)
    : reductions_(std::move(reductions)) {
  members = std::move(samples);
  track = std::move(recorded);
  unit = scale;
  const auto centred_rows = [&](const Matrix& all, Eigen::RowVector3d& centre) {
    Matrix rows = rows_of(all, members);
    centre = mean_row(reductions_.means(rows));
    rows = (rows.rowwise() - centre) / unit;
    return rows;
  };
  const Matrix first = track.stages.front().positions.cast<double>();
  start_detail_ = to_floats(centred_rows(ends.start, start_centre) - reductions_.extend(first));

  const Matrix last = track.stages.back().positions.cast<double>();
  const Matrix end = centred_rows(ends.end, end_centre);
  const Eigen::Matrix3d rotation =
      nearest_rotation(last.transpose() * reductions_.means(end), Mirroring::forbidden);
  turn = rotation;
  end_detail_ = to_floats(end.lazyProduct(rotation.transpose()) - reductions_.extend(last));
}

Frame Replay::shape(Moment moment, const Ends& /*ends*/) const {
  // The share of the time in which the result's detail comes in.
  constexpr double settling = 0.4;
  const Between between = stages_at(moment);
  Frame frame{reductions_.extend(blended(between, &Stage::positions)),
              reductions_.copy(blended(between, &Stage::field)),
              reductions_.copy(blended(between, &Stage::strain)),
              {}};
  const double left = 1 - eased(moment.time);
  const double settled = eased(1 - (1 - moment.time) / settling);
  parallel_each(size_of(members), [&](Index row) {
    frame.positions.row(row).head<3>() += left * start_detail_.row(row).head<3>().cast<double>() +
                                          settled * end_detail_.row(row).head<3>().cast<double>();
  });
  return frame;
}

}  // namespace manifold
