#pragma once

#include "arrays/arrays.h"
#include "text/table.h"

namespace manifold::support {

/// Takes the features out of `columns`, and returns them as the components of one array; null if
/// there are none. Where most are a numbered series, only those are taken. Labels and identifiers
/// stay, and if nothing does, the rows get a column of their numbers.
Array join_features(std::vector<TableColumn>& columns);

}  // namespace manifold::support
