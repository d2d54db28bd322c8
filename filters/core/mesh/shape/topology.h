#pragma once

#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// A closed chain of border sides.
struct Loop {
  double length = 0;
  /// About its diameter in space.
  double width = 0;
  /// The curvature that a lid on the loop would hold: 0 for a hole in a flat or rolled sheet,
  /// 2 pi for the end of a tube, 4 pi for the outline of a flat sheet.
  double lid_curvature = 0;
};

/// What kind of surface a manifold part is.
struct Topology {
  Topology() = default;
  explicit Topology(const SurfacePart& part);

  /// Whether the part has no border to speak of.
  [[nodiscard]] bool is_closed() const;
  /// Whether a loop is the outline or the end of a tube, and not a hole.
  [[nodiscard]] bool is_rim(Id loop) const;
  [[nodiscard]] bool needs_seam() const;

  std::vector<Loop> loops;
  /// `no_id` for an inner vertex.
  std::vector<Id> loop_of_vertex;
  /// The loop that goes round the others in a map; `no_id` if there is no loop.
  Id outline = no_id;
  /// The angle that each vertex lacks to a full turn, or on the border to half a turn.
  Vector curvature;
  /// The sum of the magnitudes of `curvature` over the inner vertices.
  double inner_curvature = 0;
  double area = 0;
  /// Whether there is a handle or a twist, as in a Moebius strip.
  bool has_handle = false;
};

/// A manifold part, and what kind it is.
struct Piece : SurfacePart {
  Topology topology;
};

std::vector<Piece> split_into_pieces(const Matrix& points, const Surface& surface);

}  // namespace manifold
