#pragma once

#include <vector>

#include "model/model_table.h"

namespace manifold::model {

/// Labels of a model's rows, such as the settings of each run, as the places to map back from.
struct Parameters {
  support::Names names;
  std::vector<int> widths;
  /// Its coordinates are the parameters, scaled.
  Model model;
  RowVector mean;
  RowVector scale;

  /// Gives each parameter the spread 1 over the model's rows, whatever its unit.
  [[nodiscard]] Matrix scaled(const Features& values) const;
};

/// The model's numeric labels that vary, and that all `leaves` of the input have too. Throws
/// InputError if there is none. Collective.
Parameters shared_parameters(const ModelTable& table, const std::vector<support::Leaf>& leaves);

}  // namespace manifold::model
