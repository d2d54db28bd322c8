#pragma once

#include "core/playback/motion.h"
#include "core/playback/skeleton.h"

namespace manifold {

/// Interpolates between a body and its flat or straight form, so that it stays smooth and keeps
/// about its size. Each member follows the joints near it.
class Unbending : public Motion {
 public:
  struct Effort {
    Index steps;
    /// This body's share of all samples.
    double share;
  };

  /// `graph` is the members' graph. The ends are `scale` times as large.
  Unbending(std::vector<Id> samples, Graph graph, double scale, const Ends& ends, Effort effort);

  void draw(Moment moment, const Bearing& bearing, const Ends& ends, Frame& frame) const override;

 private:
  /// What a joint makes of a member's places at the two ends. Its columns are the weights of the
  /// three coordinates at the start, of those at the end, and of 1; then comes the normal.
  using Grip = Eigen::Matrix<double, 3, 8>;

  /// A joint at one stage.
  struct Joint {
    Eigen::Vector3f centre;
    Eigen::Quaternion<float, Eigen::DontAlign> turn;
  };

  /// The joints that a member follows, and by how much.
  struct Hold {
    static constexpr int count = 5;
    std::array<Id, count> joints{};
    Eigen::Array<float, count, 1> weights = Eigen::Array<float, count, 1>::Zero();
  };

  void find_holds(const Ends& ends);
  void record(const std::vector<Skeleton::Stance>& stances);
  void describe_stages();
  void measure_strain(const Ends& ends, double share);
  [[nodiscard]] const Joint& joint_at(Index stage, Index joint) const {
    return joints_[stage * skeleton_.bones.node_count() + joint];
  }
  /// The way of a joint from a stage to the next.
  [[nodiscard]] Eigen::Vector3d way_of(Index stage, Index joint) const;
  [[nodiscard]] std::vector<Grip> grips_at(Moment moment) const;
  /// The member's place, `unit` times too small, and its normal.
  [[nodiscard]] Eigen::Matrix<double, 3, 2> follow(Id member, const std::vector<Grip>& grips,
                                                   const Ends& ends) const;

  Skeleton skeleton_;
  /// Stage after stage.
  std::vector<Joint> joints_;
  std::vector<Hold> holds_;
};

}  // namespace manifold
