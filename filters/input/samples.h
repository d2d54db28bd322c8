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
  EmbeddingOptions options;
  /// Empty, or the array that marks each sample for the method: a seam, or a class.
  std::string marks;
  bool has_seam_guide = false;
};

/// This rank's share of the input.
struct RankInput {
  std::vector<Leaf> leaves;
  SelectedFeatures features;
  /// None unless the features are the plain coordinates.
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

/// A hash of everything in the samples that a result depends on.
std::size_t fingerprint(const RankInput& samples);

}  // namespace manifold::support
