#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace manifold {

/// If a connected solid is a bent pipe or bar, its vertices with the centre line straight along
/// the first axis, at true length, and every cross-section kept. Else an empty matrix.
/// Springs cannot do this: a solid is rigid, so they always bend it back.
Matrix straighten_pipe(const Matrix& points, const std::vector<Link>& links);

/// False if a connected skin is far from that of a bent pipe or bar. It has far fewer links than
/// the solid inside.
bool may_enclose_pipe(const Matrix& points, const std::vector<Link>& links);

}  // namespace manifold
