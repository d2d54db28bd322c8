#pragma once

#include <vtkDoubleArray.h>
#include <vtkSmartPointer.h>

#include <string_view>

class vtkStringArray;

namespace manifold::support {

/// A text column as numbers with gaps; null if it holds other text.
vtkSmartPointer<vtkDoubleArray> numbers_in(vtkStringArray* column);

/// A number that is equal for equal texts, and NaN for a gap.
double category_of(std::string_view text);

}  // namespace manifold::support
