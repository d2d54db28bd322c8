#pragma once

#include "core/base/matrix.h"

namespace manifold {

/// Estimates the NaN entries of a symmetric matrix of distances from the known ones. Groups with no
/// known distance between them are set far apart.
void complete_distances(Matrix& distances);

}  // namespace manifold
