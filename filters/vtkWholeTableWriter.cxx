#include "vtkWholeTableWriter.h"

#include <vtkFieldData.h>
#include <vtkObjectFactory.h>
#include <vtkTable.h>
#include <vtkXMLTableWriter.h>

#include "output/input_columns.h"
#include "parallel/ranks.h"
#include "parallel/reporting.h"

vtkStandardNewMacro(vtkWholeTableWriter);

namespace {

using namespace manifold::support;

/// On the first rank, the rows of all. Collective.
vtkSmartPointer<vtkTable> WholeTable(vtkTable* own) {
  if (!ranks::any(ranks::own() > 0 && own->GetNumberOfRows() > 0)) {
    return own;
  }
  RankInput rows;
  rows.leaves = checked_leaves(own);
  rows.features.blocks.resize(rows.leaves.size());
  rows.numbering = number_samples(rows.leaves);
  auto whole = vtkSmartPointer<vtkTable>::New();
  whole->GetFieldData()->ShallowCopy(own->GetFieldData());
  for (const Array& column : input_columns(rows, RowHome::first_rank).arrays) {
    whole->AddColumn(column);
  }
  return whole;
}

}  // namespace

int vtkWholeTableWriter::WriteInternal() {
  bool hasFailed = false;
  const int gathered = run_request(this, Team::all_ranks, [&] {
    vtkNew<vtkXMLTableWriter> writer;
    writer->SetInputData(WholeTable(vtkTable::SafeDownCast(this->GetInputDataObject(0, 0))));
    writer->SetFileName(this->GetFileName());
    writer->SetDataMode(this->GetDataMode());
    writer->SetHeaderType(this->GetHeaderType());
    writer->SetEncodeAppendedData(this->GetEncodeAppendedData());
    writer->SetCompressor(this->GetCompressor());
    hasFailed = ranks::any(ranks::own() == 0 && !writer->Write());
    this->SetErrorCode(writer->GetErrorCode());
  });
  return gathered && !hasFailed;
}
