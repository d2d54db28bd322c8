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

  [[nodiscard]] Frame shape(Moment moment, const Ends& ends) const override;

 private:
  /// What a joint makes of a member's places at the two ends.
  struct Grip {
    Eigen::Vector3d shift;
    Eigen::Matrix3d on_start;
    Eigen::Matrix3d on_end;
    Eigen::Vector3d normal;
  };

  /// The joints that a member follows, and by how much.
  struct Hold {
    static constexpr int count = 5;
    std::array<Id, count> joints{};
    Eigen::Array<float, count, 1> weights = Eigen::Array<float, count, 1>::Zero();
  };

  void find_holds(const Ends& ends);
  void record(std::vector<Skeleton::Stance> stances);
  void measure_strain(const Ends& ends, double share);
  [[nodiscard]] std::vector<Grip> grips_at(Moment moment) const;
  /// The member's place and normal.
  [[nodiscard]] Eigen::Matrix<double, 3, 2> follow(Id member, const std::vector<Grip>& grips,
                                                   const Ends& ends) const;

  Skeleton skeleton_;
  /// For each stage and joint.
  std::vector<std::vector<Eigen::Quaternionf>> turns_;
  std::vector<Hold> holds_;
};

}  // namespace manifold
