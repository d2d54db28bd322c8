#pragma once

#include <vtkDataArrayRange.h>
#include <vtkFieldData.h>
#include <vtkTable.h>

#include <optional>

#include "arrays/arrays.h"
#include "core/base/errors.h"
#include "parallel/ranks.h"

namespace manifold::model {

[[noreturn]] inline void reject_field(const char* name) {
  throw InputError("The Model's field data " + support::in_quotes(name) +
                   " is missing or damaged. Save the Embedding table again, as .vtt.");
}

/// A model's field data, as the first rank with rows has it: a reader gives the others none.
/// Everything here is collective, and throws an InputError that names a missing or damaged field.
class Fields {
 public:
  explicit Fields(vtkTable* table) {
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

  [[nodiscard]] support::Names texts(const char* name) const {
    support::Names values = support::ranks::concatenate(support::texts_of(find(name)));
    if (values.empty()) {
      reject_field(name);
    }
    return values;
  }

  /// The place of the field's text among `choices`.
  [[nodiscard]] int choice(const char* name, const support::Names& choices) const {
    const auto found = std::find(choices.begin(), choices.end(), texts(name).front());
    if (found == choices.end()) {
      reject_field(name);
    }
    return static_cast<int>(found - choices.begin());
  }

  /// Finite numbers: `count` of them, or any number above 0.
  [[nodiscard]] RowVector numbers(const char* name, std::optional<Index> count = {}) const {
    std::vector<double> values;
    if (auto* array = vtkDataArray::SafeDownCast(find(name))) {
      const auto stored = vtk::DataArrayValueRange(array);
      values.assign(stored.cbegin(), stored.cend());
    }
    values = support::ranks::concatenate(values);
    if (values.empty() || (count && size_of(values) != *count) ||
        !support::as_column(values).allFinite()) {
      reject_field(name);
    }
    return support::as_column(values).transpose();
  }

  [[nodiscard]] double number(const char* name) const { return numbers(name, 1)[0]; }

  [[nodiscard]] int integer(const char* name, int low, int high) const {
    const double value = number(name);
    if (value < low || value > high) {
      reject_field(name);
    }
    return static_cast<int>(value);
  }

 private:
  [[nodiscard]] vtkAbstractArray* find(const char* name) const {
    return fields_ ? fields_->GetAbstractArray(name) : nullptr;
  }

  /// Null on the other ranks.
  vtkFieldData* fields_;
};

}  // namespace manifold::model
