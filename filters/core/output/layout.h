#pragma once

#include <vector>

#include "core/deformation/piece.h"

namespace manifold {

/// The coordinates of all `samples`, centred, on `dimension` axes. The pieces lie in rows on the
/// first two axes, or along the only one, without overlap.
Matrix lay_out(const std::vector<Piece>& pieces, Index samples, Index dimension);

}  // namespace manifold
