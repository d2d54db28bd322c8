#pragma once

#include <string>

class vtkDataArray;
class vtkFieldData;

// Signs that a table does not hold what its user thinks.
namespace manifold::support {

constexpr const char* reader_advice =
    "If the table comes from ParaView's CSV reader, open the file with the Feature Table Reader "
    "(FeatureTableReader) instead.";

/// Describes the first sign that ParaView's CSV reader misread the file; empty if there is none.
std::string misread_sign(vtkFieldData* columns);

bool looks_like_row_index(vtkDataArray* column);

}  // namespace manifold::support
