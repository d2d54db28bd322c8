#pragma once

#include <optional>

#include "core/data/cells.h"
#include "core/mesh/scan/ground.h"
#include "core/methods/projection/projection.h"
#include "core/playback/player.h"

namespace manifold {

/// All that a call returns: the embedding, its frames, and what only some methods make.
struct Outcome : Embedding {
  Player player;

  /// Whether a surface was laid in the plane.
  bool is_flat_surface = false;
  Seam seam;
  /// That surface, if it lay in space.
  std::optional<FlatGround> ground;

  /// The learned map whose image `coordinates` is.
  std::optional<Projection> projection;
};

}  // namespace manifold
