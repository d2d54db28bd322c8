#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/playback/track.h"

namespace manifold {

/// The geometry at one time, with a row for each point: a row of the input, or a seam copy after
/// the rows.
struct Frame {
  Matrix positions;  ///< Three columns.
  Matrix field;      ///< Three columns: the deforming field V.
  Vector strain;     ///< The RMS relative change of the lengths to the neighbours.
  /// The directions that end up along z. Only before time 1, and if some points lie at a height.
  Matrix normals;
};

/// Where all samples lie in the first frame and in the last, on three axes.
struct Ends {
  Matrix start;
  Matrix end;
};

struct Moment {
  /// From 0 to 1.
  double time;
  /// Between two iterations, a fraction.
  double iteration;
};

/// From 0 to 1, starting and ending gently.
inline double eased(double part) {
  part = std::clamp(part, 0.0, 1.0);
  return part * part * (3 - 2 * part);
}

/// The share of a way that is left. Something that starts `shrinkage` times as far out as it ends
/// closes in by a steady ratio; with steady steps it would arrive only in the last frame.
inline double way_left(double done, double shrinkage) {
  return shrinkage > 2 && std::isfinite(shrinkage)
             ? std::expm1((1 - done) * std::log(shrinkage)) / (shrinkage - 1)
             : 1 - done;
}

/// Where a shape is shown: its centred rows times `axes`, plus `centre`.
struct Bearing {
  /// A rotation.
  Eigen::Matrix3d axes;
  Eigen::RowVector3d centre;
};

/// How the samples of one fit change their shape, and how that shape is placed at either end.
class Motion {
 public:
  virtual ~Motion() = default;

  /// Fills the members' rows of a frame. At time 1 it need fill only the field.
  virtual void draw(Moment moment, const Bearing& bearing, const Ends& ends,
                    Frame& frame) const = 0;

  std::vector<Id> members;
  /// Their graph, if they are unbent.
  Graph body;
  /// One row for each stage. Its lengths are `unit` times too small, as are those of `moves`.
  std::vector<Iteration> history;
  /// The mean square of the way from each stage to the next.
  std::vector<double> moves;
  double unit = 1;
  Eigen::RowVector3d start_centre;
  Eigen::RowVector3d end_centre;
  /// Multiplies the rows of the last shape into those of the result.
  Eigen::AngleAxisd turn;

 protected:
  /// The stages on both sides of a moment, and the share of the later one.
  struct Between {
    Index early;
    Index late;
    double share;
  };
  [[nodiscard]] Between stages_at(Moment moment) const {
    const Index last = size_of(moves);
    const Index early = std::min(static_cast<Index>(moment.iteration), last);
    return {early, std::min(early + 1, last),
            std::min(1.0, moment.iteration - static_cast<double>(early))};
  }
};

}  // namespace manifold
