#pragma once

#include <vector>

#include "solve/solution.h"

namespace manifold::support {

/// PC1, PC2 and the other results of some `rows`, whose SampleIds are `ids`.
Arrays result_arrays(const Embedding& embedding, const Eigen::VectorX<Index>& rows,
                     const Eigen::VectorX<Index>& ids);

/// Each leaf of the input as it came, with the results on its points or cells.
std::vector<DataObject> results_on_input(const RankInput& samples, const Solution& solution);

}  // namespace manifold::support
