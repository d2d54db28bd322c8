#pragma once

#include <functional>
#include <vector>

#include "core/base/progress.h"
#include "snapshots/source_array.h"

class vtkTable;

// One function for each kind of snapshot. Each fills the table on the first rank, returns its
// warnings, and is collective.
namespace manifold::snapshots {

/// `input_at` updates the pipeline to a time, and gives null if that fails on any rank.
/// `choose` is shown the first step.
support::Names tabulate_time_steps(const std::vector<double>& times,
                                   const std::function<vtkDataObject*(double)>& input_at,
                                   const std::function<Sources(vtkDataObject*)>& choose,
                                   const Progress& progress, vtkTable* table);

support::Names tabulate_blocks(vtkDataObject* input, const Sources& sources, vtkTable* table);

support::Names tabulate_slices(vtkDataObject* input, const Sources& sources, vtkTable* table);

}  // namespace manifold::snapshots
