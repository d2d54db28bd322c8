#pragma once

#include <variant>

#include "core/api/model_format.h"
#include "core/api/outcome.h"

namespace manifold {

using SampleIdColumn = Eigen::VectorX<Index>;

struct ModelField {
  const char* name;
  std::variant<Names, Matrix, IdMatrix, SampleIdColumn> values;
};

/// How the distance of a fit was chosen.
struct StoredDistance {
  /// As the user set it.
  DistanceOptions options;
  bool scales_by_units = false;
  /// The arrays that were checked for their units, and the factor on each; none if all are 1.
  Index array_count = 0;
  std::vector<double> factors;
};

/// What a model needs beside the features, the coordinates and the components of its rows.
/// `ids` are the SampleIds of those rows.
std::vector<ModelField> model_fields(const Outcome& outcome, const StoredDistance& distance,
                                     const SampleIdColumn& ids);

}  // namespace manifold
