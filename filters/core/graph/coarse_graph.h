#pragma once

#include "core/graph/patches.h"

namespace manifold {

/// The graph between the patches, whose centres are `centres`. Its lengths are those between the
/// centres, enlarged by as much as the fine edges are longer than in `positions`, which may lack
/// some of the samples' axes.
Graph coarse_graph(const Graph& fine, const Matrix& positions, const Patches& patches,
                   const Matrix& centres);

}  // namespace manifold
