#pragma once

#include <vector>

#include "core/api/model.h"
#include "input/feature_selection.h"

namespace manifold::model {

/// A feature that holds snapshots of Snapshots To Table, and where their values were.
struct SnapshotLayout {
  std::string array;
  std::string association;
  int components = 1;
};

/// What an Embedding table says, whole on every rank.
struct ModelTable {
  /// Its features view `blocks`.
  Model model;
  std::vector<support::Block> blocks;
  /// This rank's part of the table, the columns that hold the features, and those that were left
  /// out as identifiers.
  std::vector<support::Leaf> leaves;
  support::Names columns;
  support::Names identifiers;
  /// The name that each feature array had in the input, and its number of components.
  support::Names names;
  std::vector<int> widths;
  /// Whether the first of those is the coordinates of a data set.
  bool uses_coordinates = false;
  bool uses_cells = false;
  /// Where the map's origin lies in the flat geometry.
  Eigen::RowVector3d origin;
  std::vector<SnapshotLayout> snapshots;
};

/// Throws InputError, naming what is lacking, if `data` is no usable model. Collective.
ModelTable read_model(vtkDataObject* data);

/// Some columns of a model's `leaves` on all ranks. Throws InputError if one is lacking.
/// Collective.
std::vector<support::Block> gather_columns(const std::vector<support::Leaf>& leaves,
                                           const support::Names& columns);

/// "PC1" and so on, and last "Height" for the map of a surface.
support::Names coordinate_names(const Model& model);

/// Those of `names` that are no array of some leaf, quoted and listed; empty if all are there.
/// Collective.
std::string missing_arrays(const std::vector<support::Leaf>& leaves, const support::Names& names);

}  // namespace manifold::model
