#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "core/playback/track.h"

namespace manifold {

/// The geometry at one iteration, with a row for each point: a row of the input, or a seam copy
/// after the rows.
struct Frame {
  Matrix positions;  ///< Three columns.
  Matrix field;      ///< Three columns: the deforming field V.
  Vector strain;     ///< The RMS relative change of the lengths to the neighbours.
};

/// Leads from the points of a result to further ones.
struct Extension {
  Reduction reduction;
  /// What the reduction misses of each point's place in the first frame, and in the last. Either
  /// may be empty; else it has three columns.
  Matrix start_gap;
  Matrix end_gap;
};

/// Makes the frames between the input and the result from the fits' tracks. Each fit turns and
/// travels evenly from its pose in the one to its pose in the other, and what its track lacks of
/// either fades out, or in.
class Player {
 public:
  Player() = default;
  /// `start` and `end` have three columns, and they and `final_strain` a row per sample.
  Player(Matrix start, Matrix end, Vector final_strain, Index last_frame);

  /// `track` began facing the fit's rows of `start`, which are `unit` times as large.
  void add(std::vector<Id> members, Reductions reductions, Track track, double unit);
  /// From now on, the frames show the extension's points.
  void extend(Extension extension) { extensions_.push_back(std::move(extension)); }

  /// Frame i shows iteration i. Any frames past the last iteration finish the turning.
  [[nodiscard]] Index last_frame() const { return last_; }
  /// A number past either end gives that end.
  [[nodiscard]] Frame frame(Index number) const;

 private:
  // How one fit moves.
  struct Motion {
    std::vector<Id> members;
    Reductions reductions;
    Recording stages;
    double unit;
    Eigen::RowVector3d start_centre;
    Eigen::RowVector3d end_centre;
    Eigen::AngleAxisd turn;
    FloatMatrix start_detail;
    FloatMatrix end_detail;
  };

  void draw(const Motion& motion, Index number, Frame& frame) const;

  Matrix start_;
  Matrix end_;
  Vector final_strain_;
  Index last_ = 0;
  double radius_ = 1;
  double shrinkage_ = 1;
  std::vector<Motion> motions_;
  std::vector<Extension> extensions_;
};

}  // namespace manifold
