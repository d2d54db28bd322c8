#include "arrays/text_columns.h"

#include <limits>

#include "arrays/arrays.h"
#include "text/number.h"

namespace manifold::support {

vtkSmartPointer<vtkDoubleArray> numbers_in(vtkStringArray* column) {
  Matrix values(column->GetNumberOfTuples(), column->GetNumberOfComponents());
  for (Index index = 0; index < values.size(); ++index) {
    const std::optional<double> value = parse_number(column->GetValue(index));
    if (!value) {
      return nullptr;
    }
    values.data()[index] = *value;
  }
  return to_array(column->GetName(), values);
}

double category_of(std::string_view text) {
  // As many bits of the hash as a double holds exactly.
  constexpr int spare_bits = 64 - std::numeric_limits<double>::digits;
  const std::uint64_t hash = std::hash<std::string_view>{}(text);
  return parse_number(text).value_or(static_cast<double>(hash >> spare_bits));
}

}  // namespace manifold::support
