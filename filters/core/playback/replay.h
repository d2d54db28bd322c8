#pragma once

#include "core/playback/motion.h"

namespace manifold {

/// Shows the iterations that a solver recorded. What its nodes lack of the input fades out, and
/// what they lack of the result fades in.
class Replay : public Motion {
 public:
  /// `recorded` began facing the fit's rows of the start, which are `scale` times as large.
  Replay(std::vector<Id> samples, Reductions reductions, Track recorded, double scale,
         const Ends& ends);

  void draw(Moment moment, const Bearing& bearing, const Ends& ends, Frame& frame) const override;

 private:
  Recording stages_;
  Reductions reductions_;
  FloatMatrix start_detail_;
  FloatMatrix end_detail_;
};

}  // namespace manifold
