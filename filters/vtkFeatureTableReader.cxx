#include "vtkFeatureTableReader.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

#include "arrays/arrays.h"
#include "arrays/wide_columns.h"
#include "input/joined_columns.h"
#include "parallel/reporting.h"
#include "text/table.h"

vtkStandardNewMacro(vtkFeatureTableReader);

namespace {

using namespace manifold;
using namespace manifold::support;

Dialect DialectOf(vtkFeatureTableReader* reader) {
  // In the order of the reader's enumerations.
  constexpr std::array<char, 6> delimiters{0, ',', ';', '\t', '|', ' '};
  constexpr std::array<char, 3> decimalMarks{0, '.', ','};
  constexpr std::array<Header, 3> headers{Header::automatic, Header::present, Header::absent};
  return {delimiters.at(reader->GetDelimiter()), decimalMarks.at(reader->GetDecimalMark()),
          headers.at(reader->GetHeader()), reader->GetEncoding()};
}

void MoveColumns(std::vector<TableColumn>& columns, vtkTable* output) {
  Arrays arrays;
  for (TableColumn& column : columns) {
    arrays.push_back(column.texts.empty() ? Array(to_array("", as_column(column.numbers)))
                                          : Array(to_text_array("", column.texts)));
    column = {column.name, {}, {}, column.is_label};
    // VTK compares a new array's name with all others, so the names are given afterwards.
    arrays.back()->SetName(nullptr);
    output->GetRowData()->AddArray(arrays.back());
  }
  Names labels;
  for (std::size_t index = 0; index < columns.size(); ++index) {
    arrays[index]->SetName(columns[index].name.c_str());
    if (columns[index].is_label) {
      labels.push_back(columns[index].name);
    }
  }
  if (!labels.empty()) {
    output->GetFieldData()->AddArray(to_text_array(array_name::label_columns, labels));
  }
}

}  // namespace

vtkFeatureTableReader::vtkFeatureTableReader() { this->SetNumberOfInputPorts(0); }

vtkFeatureTableReader::~vtkFeatureTableReader() { this->SetFileName(nullptr); }

void vtkFeatureTableReader::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FileName: " << (this->FileName ? this->FileName : "(none)") << "\n";
  os << indent << "Delimiter: " << this->Delimiter << "\n";
  os << indent << "DecimalMark: " << this->DecimalMark << "\n";
  os << indent << "Header: " << this->Header << "\n";
  os << indent << "Encoding: " << this->Encoding << "\n";
  os << indent << "JoinColumns: " << this->JoinColumns << "\n";
}

int vtkFeatureTableReader::RequestInformation(vtkInformation*, vtkInformationVector**,
                                              vtkInformationVector* outputVector) {
  outputVector->GetInformationObject(0)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
  return 1;
}

int vtkFeatureTableReader::RequestData(vtkInformation*, vtkInformationVector**,
                                       vtkInformationVector* outputVector) {
  vtkInformation* outInfo = outputVector->GetInformationObject(0);
  if (outInfo->Get(vtkStreamingDemandDrivenPipeline::UPDATE_PIECE_NUMBER()) > 0) {
    return 1;
  }
  return run_request(this, Team::one_rank, [&] {
    const std::string path = this->FileName ? this->FileName : "";
    if (path.empty()) {
      throw InputError("No file name is set.");
    }
    TextTable table;
    try {
      table = read_table(std::filesystem::u8path(path), DialectOf(this), progress_of(this));
    } catch (const InputError& fault) {
      throw InputError(path + ": " + fault.what());
    }
    vtkTable* output = vtkTable::GetData(outInfo);
    const Array joined = this->JoinColumns ? join_features(table.columns) : nullptr;
    MoveColumns(table.columns, output);
    if (joined) {
      joined->SetName(unused_name(joined->GetName(), output->GetRowData()).c_str());
      add_column(output, joined, RowHome::first_rank);
    }
    for (const std::string& warning : table.warnings) {
      vtkWarningMacro(<< path << ": " << warning);
    }
  });
}
