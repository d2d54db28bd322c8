#pragma once

#include <memory>
#include <vector>

#include "core/playback/motion.h"

namespace manifold {

/// Leads from the points of a result to further ones.
struct Extension {
  explicit Extension(Reduction to_points) : reduction(std::move(to_points)) {}

  Reduction reduction;
  /// What the reduction misses of each point's place in the first frame, and in the last. Either
  /// may be empty; else it has three columns.
  Matrix start_gap;
  Matrix end_gap;
  /// Empty, or how far each point lies over a surface that is unbent.
  Vector heights;
  /// Whether they stay there; else they sink into it.
  bool keeps_heights = false;
};

/// Makes the frames between the input, at time 0, and the result, at time 1. Each fit turns and
/// travels from its pose in the one to its pose in the other. The time is paced by the motion.
class Player {
 public:
  Player() = default;
  /// `final_strain` has a row per sample, like the ends, among which the motions are.
  Player(Ends ends, Vector final_strain, std::vector<std::shared_ptr<const Motion>> motions);

  /// From now on, the frames show the extension's points.
  void extend(Extension extension) { extensions_.push_back(std::move(extension)); }
  /// Moves the result.
  void shift(const Eigen::RowVector3d& offset) { shift_ += offset; }

  /// A time past either end gives that end.
  [[nodiscard]] Frame at(double time) const;
  /// The same before any extension.
  [[nodiscard]] Frame of_samples(double time, bool with_normals = false) const;
  /// Where the points lie when the samples are as in `frame`.
  [[nodiscard]] Matrix positions(const Frame& frame, double time) const;
  /// Where they lie at time 0 and at time 1.
  [[nodiscard]] Matrix start() const;
  [[nodiscard]] Matrix end() const { return positions({ends_.end, {}, {}, {}}, 1); }

  /// Carries smooth values from the samples to the points.
  [[nodiscard]] Matrix carry(Matrix values) const;
  /// The sample that a point follows; `no_id` if it has no place.
  [[nodiscard]] Id sample_of(Id point) const;
  [[nodiscard]] const std::vector<std::shared_ptr<const Motion>>& motions() const {
    return motions_;
  }
  [[nodiscard]] const Ends& ends() const { return ends_; }

  /// When an iteration is shown. The last, and any after it, is the result.
  [[nodiscard]] double time_of(Index iteration) const;
  [[nodiscard]] double iteration_at(double time) const;

 private:
  [[nodiscard]] bool has_heights() const;
  [[nodiscard]] Bearing bearing_of(const Motion& motion, double time) const;
  [[nodiscard]] Matrix extended(const Extension& extension, const Matrix& places,
                                const Matrix& normals, double time) const;

  Ends ends_;
  Vector final_strain_;
  std::vector<std::shared_ptr<const Motion>> motions_;
  std::vector<Extension> extensions_;
  /// Of each iteration.
  std::vector<double> times_;
  double radius_ = 1;
  double shrinkage_ = 1;
  Eigen::RowVector3d shift_ = Eigen::RowVector3d::Zero();
};

}  // namespace manifold
