#pragma once

#include <memory>

#include "model/parameters.h"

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
  /// What the input gives to be mapped back.
  enum class Given { places, parameters };
  support::Names forward(const Job& job, Points points);
  support::Names inverse(const Job& job, Given given);
  /// Maps one sample back, counted over all ranks, onto a reference that the first rank has whole.
  support::Names onto_reference(const Job& job, Given given, vtkDataObject* reference,
                                Index sample);

 private:
  /// The input's samples as a mapper takes them.
  struct Query {
    /// Those of the input, or its cells.
    std::vector<support::Leaf> leaves;
    std::vector<support::Block> blocks;
    Direction direction = Direction::inverse;
    /// Of the model that is used. At most 3 if they come from the positions of points.
    Index axes = 0;
    /// Null unless these are the axes.
    std::shared_ptr<const Parameters> parameters;
  };

  [[nodiscard]] std::vector<support::Leaf> holders_of(
      const support::Names& arrays, const std::vector<support::Leaf>& leaves) const;
  [[nodiscard]] Query places_in(const std::vector<support::Leaf>& leaves) const;
  [[nodiscard]] Query query_to_invert(const std::vector<support::Leaf>& leaves, Given given) const;
  Mapped map(const Features& rows, const Query& query, const Progress& progress);

  std::vector<vtkMTimeType> array_times_;
  ModelTable table_;
  // The model on the axes that the mapper uses.
  Model model_;
  support::Names parameter_names_;
  Direction direction_ = Direction::forward;
  std::unique_ptr<Mapper> mapper_;
};

}  // namespace manifold::model
