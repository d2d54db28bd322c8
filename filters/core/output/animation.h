#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "core/deformation/piece.h"
#include "core/output/embedding.h"
#include "core/output/track.h"

namespace manifold {

/// Rebuilds the frames between the input and the result from the pieces' coarse tracks. Each piece
/// turns and travels evenly from its pose in the one to its pose in the other, and what its track
/// lacks of either fades out, or in.
class Animation {
 public:
  /// `start` and `end` have three columns, and they and `final_strain` a row per sample.
  Animation(Matrix start, Matrix end, Vector final_strain, Index last_iteration);

  /// `track` began facing the piece's rows of `start`, which are `unit` times as large.
  void add(std::vector<Id> members, Lift lift, Track track, double unit);

  [[nodiscard]] Frame frame(Index iteration) const;

 private:
  struct Actor {
    std::vector<Id> members;
    Lift lift;
    std::vector<Stage> stages;
    double unit;
    Eigen::RowVector3d start_centre;
    Eigen::RowVector3d end_centre;
    Eigen::AngleAxisd turn;
    FloatMatrix start_detail;
    FloatMatrix end_detail;
  };

  void draw(const Actor& actor, Index iteration, Frame& frame) const;

  Matrix start_;
  Matrix end_;
  Vector final_strain_;
  Index last_;
  double shrinkage_;
  std::vector<Actor> actors_;
};

}  // namespace manifold
