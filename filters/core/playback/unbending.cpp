#include "core/playback/unbending.h"

#include <Eigen/Eigenvalues>
#include <utility>

#include "core/base/fixed_width.h"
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
  describe_stages();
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

void Unbending::record(const std::vector<Skeleton::Stance>& stances) {
  Matrix3d mean_turn = Matrix3d::Zero();
  for (const Eigen::Quaterniond& own : stances.back().turns) {
    mean_turn += own.matrix();
  }
  const Matrix3d rotation = best_rotation(mean_turn);
  turn = rotation;
  // The steps do not arrive exactly at the result. The difference is added gradually.
  const Matrix missed =
      centred(skeleton_.last_centres) * rotation.transpose() - stances.back().centres;
  const auto last = static_cast<double>(stances.size() - 1);
  joints_.reserve(stances.size() * missed.rows());
  for (std::size_t step = 0; step < stances.size(); ++step) {
    const double share = std::pow(static_cast<double>(step) / last, 2);
    const Matrix& centres = stances[step].centres;
    const Row<3> mean = centres.colwise().mean();
    for (Index joint = 0; joint < centres.rows(); ++joint) {
      const Row<3> centre = row_at<3>(centres, joint) - mean + share * row_at<3>(missed, joint);
      joints_.push_back({centre.cast<float>(), stances[step].turns[joint].cast<float>()});
    }
  }
  history.resize(stances.size());
  moves.resize(stances.size() - 1);
}

Vector3d Unbending::way_of(Index stage, Index joint) const {
  const Index next = std::min(stage + 1, size_of(moves));
  return (joint_at(next, joint).centre - joint_at(stage, joint).centre).cast<double>();
}

void Unbending::describe_stages() {
  const Index count = skeleton_.bones.node_count();
  for (Index stage = 0; stage < size_of(history); ++stage) {
    Matrix3d scatter = Matrix3d::Zero();
    double squares = 0;
    for (Index joint = 0; joint < count; ++joint) {
      const Vector3d centre = joint_at(stage, joint).centre.cast<double>();
      scatter += centre * centre.transpose();
      const double way = way_of(stage, joint).norm();
      history[stage].field_sum += way;
      squares += way * way;
    }
    Eigen::SelfAdjointEigenSolver<Matrix3d> solver;
    solver.computeDirect(scatter, Eigen::EigenvaluesOnly);
    history[stage].variance_ratios = variance_ratios(solver.eigenvalues().reverse().cwiseMax(0));
    if (stage < size_of(moves)) {
      moves[stage] = squares / static_cast<double>(count);
    }
  }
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
      history[stage].mean_strain +=
          std::sqrt(changes / lengths) / static_cast<double>(probes.size());
    }
  };
  parallel_each(size_of(history), measure, 1 + all_probes / size_of(probes));
}

std::vector<Unbending::Grip> Unbending::grips_at(Moment moment) const {
  const Between between = stages_at(moment);
  const double done = std::min(1.0, moment.iteration / static_cast<double>(moves.size()));
  std::vector<Grip> grips(skeleton_.bones.node_count());
  for (Index joint = 0; joint < size_of(grips); ++joint) {
    const Joint& early = joint_at(between.early, joint);
    const Joint& late = joint_at(between.late, joint);
    Eigen::Quaterniond own = early.turn.cast<double>();
    if (between.share > 0) {
      own = own.slerp(between.share, late.turn.cast<double>());
    }
    const Matrix3d axes = own.normalized().matrix();
    const Matrix3d on_end = axes * skeleton_.changed(joint, done).matrix().asDiagonal();
    const Matrix3d on_start = (axes - on_end) * skeleton_.first.turns[joint].matrix().transpose();
    const Vector3d shift = (1 - between.share) * early.centre.cast<double>() +
                           between.share * late.centre.cast<double>() -
                           on_start * row_at<3>(skeleton_.first.centres, joint).transpose() -
                           on_end * row_at<3>(skeleton_.last_centres, joint).transpose();
    grips[joint] << on_start / unit, on_end / unit, shift, axes.col(2);
  }
  return grips;
}

Eigen::Matrix<double, 3, 2> Unbending::follow(Id member, const std::vector<Grip>& grips,
                                              const Ends& ends) const {
  const Hold& hold = holds_[member];
  const Eigen::Array<double, Hold::count, 1> weights = hold.weights.cast<double>();
  const auto part = [&](int rank) { return weights[rank] * grips[hold.joints[rank]]; };
  static_assert(Hold::count == 5);
  const Grip grip = part(0) + part(1) + part(2) + part(3) + part(4);
  Eigen::Matrix<double, 3, 2> followed = grip.rightCols<2>();
  followed.col(0) += grip.leftCols<3>() * row_at<3>(ends.start, members[member]).transpose() +
                     grip.middleCols<3>(3) * row_at<3>(ends.end, members[member]).transpose();
  return followed * (1 / weights.sum());
}

void Unbending::draw(Moment moment, const Bearing& bearing, const Ends& ends, Frame& frame) const {
  const Between between = stages_at(moment);
  const Matrix3d axes = unit * bearing.axes;
  Matrix field(skeleton_.bones.node_count(), 3);
  for (Index joint = 0; joint < field.rows(); ++joint) {
    const Vector3d way = (1 - between.share) * way_of(between.early, joint) +
                         between.share * way_of(between.late, joint);
    row_at<3>(field, joint) = way.transpose() * axes;
  }
  const Index count = size_of(members);
  parallel_each(count, [&](Index member) {
    row_at<3>(frame.field, members[member]) =
        row_at<3>(field, skeleton_.patches.patch_of_node[member]);
  });
  if (moment.time == 1) {
    return;
  }
  const std::vector<Grip> grips = grips_at(moment);
  Matrix places(count, 3);
  parallel_each(count, [&](Index member) {
    const Eigen::Matrix<double, 3, 2> followed = follow(static_cast<Id>(member), grips, ends);
    const Row<3> place = row_at<3>(places, member) = followed.col(0);
    row_at<3>(frame.positions, members[member]) = place * axes + bearing.centre;
    if (frame.normals.size() > 0) {
      row_at<3>(frame.normals, members[member]) =
          followed.col(1).normalized().transpose() * bearing.axes;
    }
  });
  const Vector strain = node_strain(body, places);
  parallel_each(count, [&](Index member) { frame.strain[members[member]] = strain[member]; });
}

}  // namespace manifold
