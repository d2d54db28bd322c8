#pragma once

#include "core/geometry/level.h"

namespace manifold {

/// The nodes that lie on the manifold of a level that is flat in `dimension` axes, rising. A node
/// that is sparser than those around it, or than most, must lie on the plane of a flat neighbour.
std::vector<Id> nodes_on_manifold(const Level& level, Index dimension);

}  // namespace manifold
