#pragma once

#include "support/arrays.h"

class vtkTable;

// ParaView's spreadsheet makes a column of each component, in a time that grows with the square of
// their number. A table that opens in one therefore keeps its wide columns in its field data.
namespace manifold::support {

bool is_wide(vtkAbstractArray* column);

/// Shares a wide column with the table's field data.
void stow_column(vtkTable* table, vtkAbstractArray* column);

/// The table with its stowed columns back among the others, also after it was saved as .vtt.
/// They are left out if a filter has since changed the number of rows.
vtkSmartPointer<vtkTable> with_wide_columns(vtkTable* table);

/// Whether an array of a table's field data is a stowed column, or the list of them.
bool is_stowage(vtkAbstractArray* field);

}  // namespace manifold::support
