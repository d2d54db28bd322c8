#pragma once

#include "arrays/arrays.h"

class vtkTable;

// ParaView's spreadsheet makes a column of each component, in a time that grows with the square of
// their number. A table that opens in one therefore keeps its wide columns in its field data.
namespace manifold::support {

/// Where the rows of a table are in a parallel run.
enum class RowHome { own_rank, first_rank };

bool is_wide(vtkAbstractArray* column);

/// Shares a column with the table: a wide one with its field data, unless the rows are split
/// between ranks, which field data cannot be.
void add_column(vtkTable* table, vtkAbstractArray* column, RowHome home);

/// The table with its stowed columns back among the others, also after it was saved as .vtt.
/// They are left out if a filter has since changed the number of rows.
vtkSmartPointer<vtkTable> with_wide_columns(vtkTable* table);

/// Takes the stowed columns out of a copy of what with_wide_columns returned, which has each of
/// them twice.
vtkSmartPointer<vtkDataSetAttributes> take_stowed(vtkTable* table);

/// Whether an array of a table's field data is a stowed column, or the list of them.
bool is_stowage(vtkAbstractArray* field);

}  // namespace manifold::support
