#pragma once

#include <vector>

#include "core/output/embedding.h"

namespace manifold {

/// The embedding of `rows`, from that of the `fitted` points in the same space, whose lengths are
/// `unit` times too small. `place_of_point` names the fitted point of each row, then of each seam
/// copy. A finite row without one rides on the fitted points around it.
Embedding with_riders(Embedding embedding, const Matrix& fitted, const Matrix& rows,
                      std::vector<Id> place_of_point, double unit);

}  // namespace manifold
