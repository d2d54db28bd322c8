#include "core/playback/turning.h"

#include "core/base/fixed_width.h"
#include "core/playback/rotations.h"
#include "core/reduce/interpolator.h"

namespace manifold {

Turning::Turning(const Player& player, const std::vector<NeighborEdge>& edges)
    : start_(player.ends().start) {
  std::vector<bool> is_unbent(start_.rows());
  neighbors_ = collect_lists<Id>(start_.rows(), [&](const auto& add) {
    for (const auto& motion : player.motions()) {
      for (Id node = 0; node < motion->body.node_count(); ++node) {
        is_unbent[motion->members[node]] = true;
        for (const Arc& arc : motion->body.arcs(node)) {
          add(motion->members[node], motion->members[arc.to]);
        }
      }
    }
    for (const auto& [ends, degree] : edges) {
      if (degree > 0 && !is_unbent[player.sample_of(ends[0])]) {
        add(player.sample_of(ends[0]), player.sample_of(ends[1]));
        add(player.sample_of(ends[1]), player.sample_of(ends[0]));
      }
    }
  });
  for (Id sample = 0; sample < start_.rows(); ++sample) {
    (neighbors_[sample].size() > 0 ? linked_ : loose_).push_back(sample);
  }
  if (!linked_.empty() && !loose_.empty()) {
    const Matrix known = rows_of(start_, linked_);
    const Matrix others = rows_of(start_, loose_);
    const Features fitted(known);
    placed_ = Interpolator(fitted, rows_of(player.ends().end, linked_), {})
                  .place(Features(others))
                  .reduction;
  }
}

Matrix Turning::rotations(const Matrix& positions) const {
  using Square = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;
  Matrix all = Matrix::Zero(start_.rows(), 9);
  parallel_each(all.rows(), [&](Index sample) {
    Eigen::Map<Square> overlap(&all(sample, 0));
    for (const Id other : neighbors_[sample]) {
      const Row<3> before = row_at<3>(start_, other) - row_at<3>(start_, sample);
      const Row<3> after = row_at<3>(positions, other) - row_at<3>(positions, sample);
      // At a border the far neighbours all lie to one side, where the shape has turned further.
      if (const double weight = 1 / before.squaredNorm(); std::isfinite(weight)) {
        overlap.noalias() += (weight * after).transpose() * (weight * before);
      }
    }
    overlap = best_rotation(overlap);
  });
  if (!placed_.nearest.empty()) {
    all(loose_, Eigen::indexing::all) = placed_.extend(rows_of(all, linked_));
  }
  return all;
}

}  // namespace manifold
