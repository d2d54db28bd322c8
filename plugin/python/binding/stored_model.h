#pragma once

#include <pybind11/numpy.h>

#include "core/api/model.h"
#include "core/api/model_writing.h"

// A model as a pickle holds it: a dictionary with the fields of an Embedding table, and with the
// features, coordinates and components of its rows. It has only arrays, lists and text.
namespace manifold::binding {

/// The model refers to `features`, of which it uses some `columns`.
pybind11::dict store_model(const pybind11::array& features, const std::vector<Id>& columns,
                           const Outcome& outcome, const StoredDistance& distance);

/// Throws InputError if the model is of a newer format.
void require_known_format(const pybind11::dict& stored);

/// Maps rows one way with a stored model.
class StoredMapper {
 public:
  /// Throws InputError if the model is damaged.
  StoredMapper(const pybind11::dict& stored, Direction direction, int threads);
  StoredMapper(const StoredMapper&) = delete;

  /// Features have all the columns of the fitted ones, and coordinates have no height.
  /// Returns the values and the warnings.
  [[nodiscard]] std::pair<Matrix, Names> map(const pybind11::array& rows, int threads) const;

 private:
  Direction direction_;
  pybind11::array features_;
  std::vector<Id> columns_;
  Model model_;
  std::optional<Mapper> mapper_;
};

}  // namespace manifold::binding
