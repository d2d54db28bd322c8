#pragma once

#include "core/mesh/seams/cutting.h"

namespace manifold {

/// Whether some part cannot lie flat as it is, or the sheets that meet at edges are more than one
/// with a few fins.
bool needs_seam(const Cutting& uncut);

/// Cuts until every part is a disc with holes, and is wound one way. If it `was_cut` already,
/// only a part that cannot lie flat at all is cut again.
void cut_open(Cutting& cutting, bool was_cut);

/// Winds each part so that its outside shows, or its inside. See Facing for `is_wound`. If there is
/// a `reference` map of the uncut vertices, the side that shows there decides.
void show_side(Cutting& cutting, bool is_wound, bool shows_inside, const Matrix& reference = {});

}  // namespace manifold
