#pragma once

#include <vector>

#include "core/output/embedding.h"

namespace manifold {

/// The embedding of points that each take the place of a sample, or of none for `no_id`. The first
/// `rows` of them are rows; the others show only in the frames. An edge goes to the first point of
/// each of its samples.
Embedding select_points(Embedding of_samples, std::vector<Id> sample_of_point, Index rows);

/// Adds `at_start` to the first frame and `at_end` to the last, and a blend of them in between.
/// Either may be empty; else it has three columns and a row for each point.
void shift_frames(Embedding& embedding, Matrix at_start, Matrix at_end);

/// Adds one warning that counts the rows without a place, if there are any, in place of an earlier
/// count.
void warn_of_missing_rows(Embedding& embedding);
void warn_of_missing_rows(std::vector<std::string>& warnings, Index missing, Index rows);

/// Adds a warning if the solver stopped at its limit of `iterations`.
void warn_if_unsettled(Embedding& embedding, int iterations);

}  // namespace manifold
