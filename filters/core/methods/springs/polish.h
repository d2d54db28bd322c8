#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// Makes `coordinates` a smooth function of `places`. Where lengths cannot be kept, each node is
/// left a little off, as its own neighbours happen to lie, and no smooth inverse fits that.
Matrix polished(const Matrix& places, Matrix coordinates);

}  // namespace manifold
