#include "vtkWholeTableReader.h"

#include <vtkDataArraySelection.h>
#include <vtkDataSetAttributes.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>

#include "arrays/arrays.h"

vtkStandardNewMacro(vtkWholeTableReader);

void vtkWholeTableReader::ReadXMLData() {
  this->Superclass::ReadXMLData();
  std::vector<vtkTable*> pieces;
  for (int piece = this->StartPiece; piece < this->EndPiece; ++piece) {
    if (vtkTable* table = this->GetPieceInputAsTable(piece);
        table && table->GetNumberOfRows() > 0) {
      pieces.push_back(table);
    }
  }
  auto* output = vtkTable::SafeDownCast(this->GetCurrentOutput());
  if (pieces.empty() || this->DataError) {
    return;
  }
  output->GetRowData()->Initialize();
  output->GetFieldData()->ShallowCopy(pieces[0]->GetFieldData());
  for (vtkIdType column = 0; column < pieces[0]->GetNumberOfColumns(); ++column) {
    vtkAbstractArray* first = pieces[0]->GetColumn(column);
    manifold::support::Arrays parts;
    for (vtkTable* piece : pieces) {
      vtkAbstractArray* part = piece->GetColumnByName(first->GetName());
      if (part && part->IsNumeric() == first->IsNumeric() &&
          part->GetNumberOfComponents() == first->GetNumberOfComponents()) {
        parts.emplace_back(part);
      }
    }
    if (parts.size() == pieces.size() && this->ColumnSelection->ArrayIsEnabled(first->GetName())) {
      output->GetRowData()->AddArray(manifold::support::stack(parts));
    }
  }
}
