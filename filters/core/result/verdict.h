#pragma once

#include "core/result/warning.h"
#include "core/search/neighbors.h"

namespace manifold {

/// The faults that ruin a map, though they leave most neighbours together.
struct Verdict {
  /// The share of the nodes that, held out, would be rebuilt from a far part of the data: the map
  /// covers their place twice.
  double overlap = 0;
  /// The share of the nodes that the map parts from their nearest neighbour.
  double tears = 0;
  /// The RMS strain of the nodes, whose scale is above the noise. It counts only on a manifold, as
  /// other data has no lengths to keep.
  double strain = 0;

  /// The worst figure over its limit: the map is sound if this is at most 1.
  [[nodiscard]] double fault() const;
  /// Whether it is not sound, and overlap is the worst of it.
  [[nodiscard]] bool is_overlapping() const;
  /// Names the worst figure.
  [[nodiscard]] Warning warning() const;
};

/// Judges the overlap and the tears of `coordinates`, a map of `nodes`.
Verdict judge(const Samples& nodes, const Neighbors& neighbors, const Matrix& coordinates);

}  // namespace manifold
