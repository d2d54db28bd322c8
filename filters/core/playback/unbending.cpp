#include "core/playback/unbending.h"

#include <utility>

#include "core/linalg/pca.h"
#include "core/playback/rotations.h"

namespace manifold {
namespace {

using Eigen::Matrix3d;
using Eigen::Vector3d;

Index share_of(Index whole, Index least, double share) {
  return std::max(least, static_cast<Index>(share * static_cast<double>(whole)));
}

// Enough to follow ears and fingers, and for a small piece to unroll.
constexpr Index all_joints = 1000;
constexpr Index least_joints = 12;

}  // namespace

Unbending::Unbending(std::vector<Id> samples, Graph graph, double scale, const Ends& ends,
                     Effort effort)
    : skeleton_(graph, rows_of(ends.start, samples) / scale, rows_of(ends.end, samples) / scale,
                share_of(all_joints, least_joints, effort.share)),
      holds_(samples.size()) {
  body = std::move(graph);
  members = std::move(samples);
  unit = scale;
  start_centre = unit * mean_row(skeleton_.first.centres);
  end_centre = unit * mean_row(skeleton_.last_centres);
  find_holds(ends);
  record(skeleton_.unbend(effort.steps));
  measure_strain(ends, effort.share);
}

// The weights of the nearest joints reach 0 at the next one, so that they never jump (Sumner,
// Schmid and Pauly, 2007).
void Unbending::find_holds(const Ends& ends) {
  constexpr Index candidates = 16;
  const auto hold_patch = [&](Index patch) {
    const std::vector<Id> around = skeleton_.bones.nodes_around(static_cast<Id>(patch), candidates);
    const Index ranked = std::min<Index>(size_of(around), Hold::count + 1);
    std::vector<std::pair<double, Id>> near(around.size());
    for (const Id member : skeleton_.patches.members[patch]) {
      const Vector3d end = Vector3d(ends.end.row(members[member])) / unit;
      std::transform(around.begin(), around.end(), near.begin(), [&](Id joint) {
        return std::pair((end - Vector3d(skeleton_.last_centres.row(joint))).squaredNorm(), joint);
      });
      std::partial_sort(near.begin(), near.begin() + ranked, near.end());
      Hold& hold = holds_[member];
      const double edge = near[ranked - 1].first + std::numeric_limits<double>::min();
      for (int rank = 0; rank < std::max<Index>(1, ranked - 1); ++rank) {
        // Where all are equally near, they hold alike.
        constexpr double least = 1e-9;
        hold.joints[rank] = near[rank].second;
        hold.weights[rank] =
            static_cast<float>(std::pow(1 - std::sqrt(near[rank].first / edge), 2) + least);
      }
    }
  };
  const Index joints = skeleton_.bones.node_count();
  parallel_each(joints, hold_patch, 1 + light_block * joints / size_of(members) / 4);
}

void Unbending::record(std::vector<Skeleton::Stance> stances) {
  Matrix3d mean_turn = Matrix3d::Zero();
  for (const Eigen::Quaterniond& own : stances.back().turns) {
    mean_turn += own.matrix();
  }
  const Matrix3d rotation = best_rotation(mean_turn);
  turn = rotation;
  // What the steps miss of the end is made up on the way.
  const Matrix missed =
      centred(skeleton_.last_centres) * rotation.transpose() - stances.back().centres;
  const auto last = static_cast<double>(stances.size() - 1);
  stances[0].centres = centred(stances[0].centres);
  for (std::size_t step = 0; step < stances.size(); ++step) {
    const double share = std::pow(static_cast<double>(step) / last, 2);
    const FloatMatrix centres = to_floats(stances[step].centres + share * missed);
    if (step > 0) {
      track.stages.back().field = centres - track.stages.back().positions;
    }
    track.stages.push_back(
        {centres, FloatMatrix::Zero(centres.rows(), 3), Eigen::VectorXf::Zero(1), Weights{0, 0}});
    std::vector<Eigen::Quaternionf>& turns = turns_.emplace_back();
    for (const Eigen::Quaterniond& own : stances[step].turns) {
      turns.push_back(own.cast<float>());
    }
  }
  track.history = centre_stages(track.stages);
}

void Unbending::measure_strain(const Ends& ends, double share) {
  constexpr Index all_probes = 100;
  const std::vector<Id> probes = spread_subset(size_of(members), share_of(all_probes, 1, share));
  const auto measure = [&](Index stage) {
    const std::vector<Grip> grips = grips_at({0, static_cast<double>(stage)});
    for (const Id probe : probes) {
      const Vector3d here = follow(probe, grips, ends).col(0);
      double changes = 0;
      double lengths = std::numeric_limits<double>::min();
      for (const Arc& arc : body.arcs(probe)) {
        const double rest = body.edges()[arc.edge].length;
        changes += std::pow((follow(arc.to, grips, ends).col(0) - here).norm() - rest, 2);
        lengths += rest * rest;
      }
      track.history[stage].mean_strain +=
          std::sqrt(changes / lengths) / static_cast<double>(probes.size());
    }
  };
  parallel_each(size_of(track.stages), measure, 1 + all_probes / size_of(probes));
}

std::vector<Unbending::Grip> Unbending::grips_at(Moment moment) const {
  const Between between = stages_at(moment);
  const Matrix centres = blended(between, &Stage::positions);
  const double done = std::min(1.0, moment.iteration / static_cast<double>(turns_.size() - 1));
  std::vector<Grip> grips(centres.rows());
  for (Index joint = 0; joint < centres.rows(); ++joint) {
    const Eigen::Quaternionf& early = turns_[between.early][joint];
    Eigen::Quaterniond own = early.cast<double>();
    if (between.share > 0) {
      own = own.slerp(between.share, turns_[between.late][joint].cast<double>());
    }
    const Matrix3d axes = own.normalized().matrix();
    const Matrix3d on_end = axes * skeleton_.changed(joint, done).matrix().asDiagonal();
    const Matrix3d on_start = (axes - on_end) * skeleton_.first.turns[joint].matrix().transpose();
    const Vector3d shift = Vector3d(centres.row(joint)) -
                           on_start * Vector3d(skeleton_.first.centres.row(joint)) -
                           on_end * Vector3d(skeleton_.last_centres.row(joint));
    grips[joint] = {shift, on_start, on_end, axes.col(2)};
  }
  return grips;
}

Eigen::Matrix<double, 3, 2> Unbending::follow(Id member, const std::vector<Grip>& grips,
                                              const Ends& ends) const {
  const Vector3d start = Vector3d(ends.start.row(members[member])) / unit;
  const Vector3d end = Vector3d(ends.end.row(members[member])) / unit;
  const Hold& hold = holds_[member];
  const Eigen::Array<double, Hold::count, 1> weights =
      hold.weights.cast<double>() / hold.weights.cast<double>().sum();
  Eigen::Matrix<double, 3, 2> sum = Eigen::Matrix<double, 3, 2>::Zero();
  for (int rank = 0; rank < Hold::count; ++rank) {
    const Grip& grip = grips[hold.joints[rank]];
    sum.col(0) += weights[rank] * (grip.shift + grip.on_start * start + grip.on_end * end);
    sum.col(1) += weights[rank] * grip.normal;
  }
  return sum;
}

Frame Unbending::shape(Moment moment, const Ends& ends) const {
  const std::vector<Grip> grips = grips_at(moment);
  const Index count = size_of(members);
  Frame frame{Matrix(count, 3),
              rows_of(blended(stages_at(moment), &Stage::field), skeleton_.patches.patch_of_node),
              {},
              Matrix(count, 3)};
  parallel_each(count, [&](Index member) {
    const Eigen::Matrix<double, 3, 2> followed = follow(static_cast<Id>(member), grips, ends);
    frame.positions.row(member) = followed.col(0);
    frame.normals.row(member) = followed.col(1).normalized();
  });
  frame.strain = node_strain(body, frame.positions);
  return frame;
}

}  // namespace manifold
