#pragma once

#include <vector>

#include "core/api/outcome.h"

// Extends the result from the fitted samples to all rows.
namespace manifold {

/// Carries an outcome to the points of `extension`. The first `rows` of them are rows; the others
/// show only in the frames. An edge goes to the points that stand for its ends.
void extend(Outcome& outcome, Extension extension, Index rows);

/// Carries an outcome from the `fitted` points to `rows`, in the same space, whose lengths are
/// `unit` times too small. `node_of_point` names the fitted point of each row, then of each seam
/// copy. A finite row without one is interpolated.
void extend_to_points(Outcome& outcome, const Matrix& fitted, const Matrix& rows,
                      std::vector<Id> node_of_point, double unit);

/// Carries an outcome from the `fitted` rows to any others. A row that is among the fitted ones
/// keeps its place, and a learned projection is applied exactly. The result lists no edges.
void extend_to_rows(Outcome& outcome, const Features& fitted, const Features& rows,
                    const DistanceOptions& distance);

/// Adds the warnings that any method may need.
void add_warnings(Embedding& embedding, const Features& rows, const EmbeddingOptions& options);

}  // namespace manifold
