#pragma once

#include "core/playback/player.h"

namespace manifold {

/// How the neighbourhood of each sample has turned since the first frame.
class Turning {
 public:
  /// `edges` are between the player's points.
  Turning(const Player& player, const std::vector<NeighborEdge>& edges);

  /// For each sample, now at `positions`, the nine entries of an overlap for best_rotation(), row
  /// by row. They can be interpolated.
  [[nodiscard]] Matrix overlaps(const Matrix& positions) const;

 private:
  Matrix start_;
  Lists<Id> neighbors_;
  /// The samples without edges, and how they follow the others.
  std::vector<Id> loose_;
  std::vector<Id> linked_;
  Reduction placed_;
};

}  // namespace manifold
