#pragma once

#include "model/model_table.h"

namespace manifold::model {

/// How the columns of a result become arrays.
struct ResultLayout {
  support::Names names;
  std::vector<int> widths;
  /// Whether data sets take the class that can hold moved points.
  bool may_move = false;
  /// If set, points move to the first three columns plus this.
  std::optional<Eigen::RowVector3d> shift;
  /// How many of the values, at most, are added to that.
  Index shown_axes = 3;
};

/// Gives `output` the input, with the results of its samples.
void fill_mapped(vtkDataObject* input, const std::vector<support::Leaf>& leaves,
                 const Mapped& mapped, const ResultLayout& layout, vtkDataObject* output);

/// Gives `output` the reference, with the features of the one sample in `mapped` as its arrays.
/// Throws InputError if they do not fit on it.
void fill_reference(vtkDataObject* reference, const Mapped& mapped, const ModelTable& table,
                    vtkDataObject* output);

}  // namespace manifold::model
