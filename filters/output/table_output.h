#pragma once

#include <vtkSmartPointer.h>
#include <vtkTable.h>

#include "solve/solution.h"

namespace manifold::support {

/// The first rank gets all rows, unless they are many and without cells: each then keeps its own.
/// Every rank gets the field data. Collective.
vtkSmartPointer<vtkTable> embedding_table(const RankInput& samples, const Solution& solution,
                                          const Settings& settings);

vtkSmartPointer<vtkTable> history_table(const std::vector<Iteration>& history);

}  // namespace manifold::support
