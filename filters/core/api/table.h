#pragma once

#include "core/base/names.h"
#include "core/data/scaling.h"

// Chooses and scales named columns before they are embedded.
namespace manifold {

struct DefaultColumns {
  std::vector<Id> used;
  Names identifiers;
  Names warnings;
};

/// Leaves out the empty columns and the identifiers of a table that one process holds whole.
DefaultColumns default_columns(const Features& table, const Names& names, Metric metric);

/// Does `choose_scaling`, and sets `distance` by it.
Scaling scale_by_units(const Features& features, const std::vector<Id>& rows,
                       const std::vector<NamedArray>& arrays, const Scaling* earlier,
                       DistanceOptions& distance);

}  // namespace manifold
