#pragma once

#include <vector>

#include "core/data/samples.h"

namespace manifold {

/// Numbers the classes of the samples, from the `labels` of their rows, if any. A sample is
/// unlabelled, `no_id`, if all its rows have NaN or if they disagree.
std::vector<Id> classes_of(const Vector& labels, const std::vector<Id>& sample_of_row,
                           Index samples);

/// Takes the label off the only sample of a class, which has nothing to learn from it.
std::vector<Id> without_lone_classes(std::vector<Id> classes);

/// At most `limit` samples, rising. Small classes are taken whole, so that none is lost.
std::vector<Id> choose_landmarks(const std::vector<Id>& classes, Index limit);

}  // namespace manifold
