#pragma once

#include <Eigen/Geometry>
#include <vector>

#include "core/graph/patches.h"

namespace manifold {

/// A few joints that stand for a body, each with a centre and axes. They unbend it: the turn from
/// each joint to the next shrinks evenly, from what it is at the start to none at the end.
class Skeleton {
 public:
  /// The joints at one time.
  struct Stance {
    Matrix centres;
    /// Each turns the axes of the end into the present ones.
    std::vector<Eigen::Quaterniond> turns;
  };

  /// `start` and `end` are where the nodes of `body` lie, on three axes. It has at most `joints`.
  Skeleton(const Graph& body, const Matrix& start, const Matrix& end, Index joints);

  /// At the start and after each of `steps` even steps. The last is the end, turned as a whole.
  [[nodiscard]] std::vector<Stance> unbend(Index steps) const;

  /// How much of an offset, in a joint's own axes, has changed to that of the end. A surface's
  /// curvature falls with the square of its bending, so its lengths must give way as early. Where
  /// it shrinks, its relief shrinks with it.
  [[nodiscard]] Eigen::Array3d changed(Index joint, double done) const {
    const double lengths = done * (2 - done);
    return {lengths, lengths, 1 - (1 - done) * (1 + lengths * (std::min(1.0, growths[joint]) - 1))};
  }

  Patches patches;
  /// Between the joints of patches that touch.
  Graph bones;
  Stance first;
  /// The size of each patch at the end, over that at the start.
  Vector growths;
  Matrix last_centres;
};

}  // namespace manifold
