#pragma once

#include <vector>

#include "input/leaves.h"

namespace manifold::support {

/// Makes the cells of data sets the samples: each leaf becomes a cloud of its cells' centres, whose
/// point arrays are its cell arrays. Tables stay as they are. Collective.
std::vector<Leaf> cell_samples(const std::vector<Leaf>& leaves);

}  // namespace manifold::support
