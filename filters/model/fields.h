#pragma once

#include <vtkDataArrayRange.h>
#include <vtkFieldData.h>
#include <vtkTable.h>

#include "arrays/arrays.h"
#include "core/api/model_reading.h"
#include "parallel/ranks.h"

namespace manifold::model {

/// A model's field data, as the first rank with rows has it: a reader gives the others none.
/// Everything here is collective.
class Fields : public FieldReader {
 public:
  explicit Fields(vtkTable* table) : FieldReader("Save the Embedding table again, as .vtt.") {
    const auto rows = support::ranks::gather(table->GetNumberOfRows());
    const auto first =
        std::find_if(rows.begin(), rows.end(), [](Index count) { return count > 0; });
    if (first == rows.end()) {
      throw InputError("The Model has no rows.");
    }
    fields_ = support::ranks::own() == first - rows.begin() ? table->GetFieldData() : nullptr;
  }

  [[nodiscard]] bool has(const char* name) const {
    return support::ranks::any(find(name) != nullptr);
  }

 private:
  [[nodiscard]] Names stored_texts(const char* name) const override {
    return support::ranks::concatenate(support::texts_of(find(name)));
  }

  [[nodiscard]] std::vector<double> stored_numbers(const char* name) const override {
    std::vector<double> values;
    if (auto* array = vtkDataArray::SafeDownCast(find(name))) {
      const auto stored = vtk::DataArrayValueRange(array);
      values.assign(stored.cbegin(), stored.cend());
    }
    return support::ranks::concatenate(values);
  }

  [[nodiscard]] vtkAbstractArray* find(const char* name) const {
    return fields_ ? fields_->GetAbstractArray(name) : nullptr;
  }

  /// Null on the other ranks.
  vtkFieldData* fields_;
};

}  // namespace manifold::model
