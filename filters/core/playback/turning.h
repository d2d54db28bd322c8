#pragma once

#include "core/playback/player.h"

namespace manifold {

/// How the neighbourhood of each sample has turned since the first frame.
class Turning {
 public:
  /// `edges` are between the player's points. They serve the samples that are not unbent.
  Turning(const Player& player, const std::vector<NeighborEdge>& edges);

  /// For each sample, now at `positions`, the nine entries of its rotation, row by row. Once they
  /// have been interpolated, best_rotation() makes them a rotation again.
  [[nodiscard]] Matrix rotations(const Matrix& positions) const;

 private:
  Matrix start_;
  Lists<Id> neighbors_;
  /// The samples without edges, and how they follow the others.
  std::vector<Id> loose_;
  std::vector<Id> linked_;
  Reduction placed_;
};

}  // namespace manifold
