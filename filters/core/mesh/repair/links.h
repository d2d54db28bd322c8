#pragma once

#include <vector>

#include "core/data/cells.h"
#include "core/mesh/shape/surface.h"

namespace manifold {

/// Pairs of rows whose distances make each usable segment and solid rigid. Pairs may repeat.
std::vector<Link> brace_lines_and_solids(const Matrix& points, const Cells& cells);

/// Each pair of vertices at different places once, the lower first, in rising order.
std::vector<Link> distinct_links(const Matrix& points, const std::vector<Link>& pairs);

}  // namespace manifold
