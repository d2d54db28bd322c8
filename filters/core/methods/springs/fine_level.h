#pragma once

#include "core/geometry/dimension_figures.h"
#include "core/graph/graph.h"

namespace manifold {

/// Corrects `positions`, which were lifted from a coarse level, by the samples' own edges.
Matrix polish(const Graph& graph, Matrix positions, const Dimension& dimension);

/// A sequence of images turns sharply at every step, each time into a new axis. In the plane its
/// springs mimic that with a zigzag, which this smooths away. Leaves all but such curves alone.
Matrix without_zigzag(const Graph& graph, const Matrix& start, Matrix positions,
                      const Dimension& dimension);

}  // namespace manifold
