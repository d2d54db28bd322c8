#pragma once

#include <vector>

#include "core/data/options.h"
#include "input/cell_input.h"
#include "input/feature_selection.h"
#include "input/sample_ids.h"

namespace manifold::support {

/// The properties that decide a result, apart from those of one method.
struct Settings {
  FeatureChoice choice;
  /// If there are any, the samples are the cells, and these take the place of the point arrays.
  Names cell_arrays;
  EmbeddingOptions options;
  /// Whether features in different units are scaled, which `options` then leave open.
  bool scales_by_units = false;
  /// Empty, or the array that marks each sample for the method: a seam, or a class.
  std::string marks;
  bool cuts_cells = false;
  bool turns_directions = false;
};

/// This rank's share of the input.
struct RankInput {
  std::vector<Leaf> leaves;
  SelectedFeatures features;
  /// Whether the samples are cells.
  bool are_cells = false;
  /// Whether the features are the plain coordinates.
  bool is_spatial = false;
  /// None unless they are.
  LeafCells mesh;
  Vector marks;
  SampleIds numbering;
  /// The blanked points, if arrays are features.
  std::vector<Id> hidden;
  /// Above the global id of any point of any rank.
  vtkIdType free_global_id = 0;
  /// The samples of all ranks, repeats included.
  Index total_rows = 0;
};

/// Collective.
RankInput read_samples(vtkDataObject* input, const Settings& settings);

std::size_t fingerprint(const Cells& cells);

/// A hash of everything in the samples that a result depends on.
std::size_t fingerprint(const RankInput& samples);

}  // namespace manifold::support
