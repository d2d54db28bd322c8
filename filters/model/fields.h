#pragma once

#include <vtkTable.h>

#include "arrays/names.h"
#include "core/base/matrix.h"

namespace manifold::model {

/// A model's field data, as the first rank with rows has it: a reader gives the others none.
/// Everything here is collective, and throws an InputError that names a missing or damaged field.
class Fields {
 public:
  /// Throws InputError if no rank has rows.
  explicit Fields(vtkTable* table);

  [[nodiscard]] bool has(const char* name) const;
  [[nodiscard]] support::Names texts(const char* name) const;
  /// The place of the field's text among `choices`.
  [[nodiscard]] int choice(const char* name, const support::Names& choices) const;
  /// Finite numbers: `count` of them, or any number above 0.
  [[nodiscard]] RowVector numbers(const char* name, Index count = any_count) const;
  [[nodiscard]] double number(const char* name) const { return numbers(name, 1)[0]; }
  [[nodiscard]] int integer(const char* name, int low, int high) const;

  [[noreturn]] static void reject(const char* name);

 private:
  static constexpr Index any_count = -1;
  [[nodiscard]] vtkAbstractArray* find(const char* name) const;

  vtkFieldData* fields_;
  int root_ = 0;
};

}  // namespace manifold::model
