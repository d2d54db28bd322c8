#include "model/fields.h"

#include <vtkFieldData.h>

#include "arrays/arrays.h"
#include "core/base/errors.h"
#include "parallel/ranks.h"

namespace manifold::model {

using namespace support;

Fields::Fields(vtkTable* table) : fields_(table->GetFieldData()) {
  const auto rows = ranks::gather(table->GetNumberOfRows());
  const auto first = std::find_if(rows.begin(), rows.end(), [](Index count) { return count > 0; });
  if (first == rows.end()) {
    throw InputError("The Model has no rows.");
  }
  root_ = static_cast<int>(first - rows.begin());
}

vtkAbstractArray* Fields::find(const char* name) const {
  return ranks::own() == root_ ? fields_->GetAbstractArray(name) : nullptr;
}

void Fields::reject(const char* name) {
  throw InputError("The Model's field data " + in_quotes(name) +
                   " is missing or damaged. Save the Embedding table again, as .vtt.");
}

bool Fields::has(const char* name) const { return ranks::any(find(name) != nullptr); }

Names Fields::texts(const char* name) const {
  Names values = ranks::concatenate(texts_of(find(name)));
  if (values.empty()) {
    reject(name);
  }
  return values;
}

int Fields::choice(const char* name, const Names& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), texts(name).front());
  if (found == choices.end()) {
    reject(name);
  }
  return static_cast<int>(found - choices.begin());
}

RowVector Fields::numbers(const char* name, Index count) const {
  std::vector<double> values;
  if (auto* array = vtkDataArray::SafeDownCast(find(name))) {
    const int width = array->GetNumberOfComponents();
    for (vtkIdType index = 0; index < array->GetNumberOfValues(); ++index) {
      values.push_back(array->GetComponent(index / width, static_cast<int>(index % width)));
    }
  }
  values = ranks::concatenate(values);
  if (values.empty() || (count != any_count && size_of(values) != count) ||
      !as_column(values).allFinite()) {
    reject(name);
  }
  return as_column(values).transpose();
}

int Fields::integer(const char* name, int low, int high) const {
  const double value = number(name);
  if (value < low || value > high) {
    reject(name);
  }
  return static_cast<int>(value);
}

}  // namespace manifold::model
