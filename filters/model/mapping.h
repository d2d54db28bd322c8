#pragma once

#include <memory>

#include "model/model_table.h"

namespace manifold::model {

/// A model, with the search structures that it has needed so far. All of it is collective.
class Mapping {
 public:
  /// Throws InputError if `model` is not usable.
  explicit Mapping(vtkDataObject* model);

  /// Whether `model` still holds the same arrays, as it does while only the input's time changes.
  [[nodiscard]] bool is_current(vtkDataObject* model) const;

  /// These fill `output`, and return warnings. The `leaves` are those of `input`.
  struct Job {
    vtkDataObject* input;
    std::vector<support::Leaf> leaves;
    vtkDataObject* output;
    Progress progress;
  };
  enum class Points { stay, move };
  support::Names forward(const Job& job, Points points);
  support::Names inverse(const Job& job);
  /// Maps one sample back, counted over all ranks, onto a reference that the first rank has whole.
  support::Names onto_reference(const Job& job, vtkDataObject* reference, Index sample);

 private:
  Mapped map(const Features& rows, Direction direction, Index axes, const Progress& progress);

  std::vector<vtkMTimeType> array_times_;
  ModelTable table_;
  // The model on the axes that the mapper uses.
  Model model_;
  Direction direction_ = Direction::forward;
  std::unique_ptr<Mapper> mapper_;
};

}  // namespace manifold::model
