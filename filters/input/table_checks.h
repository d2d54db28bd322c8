#pragma once

#include <string>

#include "core/base/matrix.h"

class vtkAbstractArray;
class vtkFieldData;

// Signs that a table does not hold what its user thinks.
namespace manifold::support {

constexpr const char* reader_advice =
    "If the table comes from ParaView's CSV reader, open the file with the Feature Table Reader "
    "(FeatureTableReader) instead.";

/// Describes the first sign that ParaView's CSV reader misread the file; empty if there is none.
std::string misread_sign(vtkFieldData* columns);

/// The first values of a column of single numbers; none for any other.
Vector leading_values(vtkAbstractArray* array, Index count);

}  // namespace manifold::support
