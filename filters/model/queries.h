#pragma once

#include "model/model_table.h"

// What ManifoldMap reads from its input: a block for each leaf. Both functions are collective, and
// throw an InputError that names what is missing or does not match.
namespace manifold::model {

/// The model's features, found by their names.
std::vector<support::Block> features_to_map(const std::vector<support::Leaf>& leaves,
                                            const ModelTable& table);

struct Places {
  std::vector<support::Block> blocks;
  /// At most 3 if they come from the positions of points.
  Index axes = 0;
};

/// The arrays PC1, PC2 and so on or, if data sets have none, the positions on the flat geometry.
Places places_to_map(const std::vector<support::Leaf>& leaves, const ModelTable& table);

}  // namespace manifold::model
