#pragma once

#include <pybind11/numpy.h>

#include "core/api/outcome.h"
#include "core/base/names.h"
#include "core/data/input.h"
#include "core/data/options.h"

namespace manifold::binding {

/// What a fit takes beside its method's options.
struct Request {
  pybind11::array table;
  /// One for each column.
  Names names;
  bool scales_by_units = true;
  int threads = 1;
};

/// Gets the distance that was chosen for the table.
using Method = std::function<Outcome(const Input&, const DistanceOptions&, const Progress&)>;

/// Embeds the table's default features. Returns the stored model, the estimator's attributes by
/// their names, and the warnings.
pybind11::tuple fit(const Request& request, const DistanceOptions& distance, const Method& method);

}  // namespace manifold::binding
