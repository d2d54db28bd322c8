#pragma once

#include "core/api/model.h"
#include "core/api/model_format.h"

// Everything here throws an InputError that names a missing or damaged field.
namespace manifold {

/// The fields of a stored model.
class FieldReader {
 public:
  /// The `remedy` ends the message about a damaged field.
  explicit FieldReader(const char* remedy) : remedy_(remedy) {}
  virtual ~FieldReader() = default;

  [[noreturn]] void reject(const char* name) const;

  [[nodiscard]] Names texts(const char* name) const;
  /// The place of the field's text among `choices`.
  [[nodiscard]] int choice(const char* name, const Names& choices) const;
  /// Finite numbers: `count` of them, or any number above 0.
  [[nodiscard]] RowVector numbers(const char* name, std::optional<Index> count = {}) const;
  [[nodiscard]] double number(const char* name) const { return numbers(name, 1)[0]; }
  [[nodiscard]] int integer(const char* name, int low, int high) const;

 private:
  /// These return nothing for a field that is missing, or of the other kind.
  [[nodiscard]] virtual Names stored_texts(const char* name) const = 0;
  [[nodiscard]] virtual std::vector<double> stored_numbers(const char* name) const = 0;

  const char* remedy_;
};

/// The format's number. Refuses one that is newer than this release.
int read_format(const FieldReader& fields);

/// Null if the model has none.
std::shared_ptr<const FlatGround> read_ground(const FieldReader& fields);

/// Completes a `model` that has its ground and the values of its rows. `widths` are those of its
/// feature arrays, and `ids` the SampleIds of its rows.
void complete_model(const FieldReader& fields, const std::vector<int>& widths, const Vector& ids,
                    Model& model);

}  // namespace manifold
