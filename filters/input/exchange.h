#pragma once

#include <vector>

#include "core/data/cells.h"
#include "input/feature_selection.h"

// Gives every rank the data of all, in the order of the ranks. All of it is collective.
namespace manifold::support {

/// The arrays hold numbers, contiguous in memory. In a serial run they are shared, not copied.
std::vector<Block> gather_blocks(const std::vector<Block>& blocks);

/// `first_row` is the number of rows on the lower ranks.
std::vector<Id> gather_rows(std::vector<Id> rows, Index first_row);
Cells gather_cells(Cells cells, Index first_row);

/// This rank's rows among `count` distinct rows of all ranks. They are chosen by their values, so
/// that the choice does not depend on how the rows are split. None has a missing value.
std::vector<vtkIdType> choose_by_value(const Features& features, Index count);

/// Copies some rows, given in rising order. Not collective.
std::vector<Block> pick_rows(const std::vector<Block>& blocks, const std::vector<vtkIdType>& rows);

}  // namespace manifold::support
