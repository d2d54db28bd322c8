#pragma once

#include <functional>
#include <optional>

#include "core/data/cells.h"
#include "core/mesh/scan/ground.h"
#include "core/methods/projection/projection.h"
#include "core/playback/player.h"

namespace manifold {

/// All that a call returns: the embedding, its frames, and what only some methods make.
struct Outcome : Embedding {
  Player player;

  /// Where the result needed no graph, this stands in for `edges`. It gets the samples' places.
  std::function<std::vector<NeighborEdge>(const Matrix&)> find_edges;
  [[nodiscard]] std::vector<NeighborEdge> neighbor_edges() const {
    return find_edges ? find_edges(player.ends().start) : edges;
  }

  /// Whether a surface was laid in the plane.
  bool is_flat_surface = false;
  Seam seam;
  /// That surface, if it lay in space.
  std::optional<FlatGround> ground;

  /// The learned map whose image `coordinates` is.
  std::optional<Projection> projection;
};

}  // namespace manifold
