#pragma once

#include <vector>

#include "core/options.h"
#include "support/cell_input.h"
#include "support/feature_selection.h"
#include "support/sample_ids.h"

namespace manifold::support {

/// The properties that decide a result, apart from those of one method.
struct Settings {
  FeatureChoice choice;
  EmbeddingOptions options;
  /// Empty, or the array that marks each sample for the method: a seam, or a class.
  std::string marks;
};

/// This rank's share of the input.
struct RankInput {
  std::vector<Leaf> leaves;
  SelectedFeatures features;
  /// None unless the features are the plain coordinates.
  LeafCells mesh;
  Vector marks;
  SampleIds numbering;
  /// The samples of all ranks, repeats included.
  Index total_rows = 0;
};

/// Collective.
RankInput read_samples(vtkDataObject* input, const Settings& settings);

/// A hash of everything in the samples that a result depends on.
std::size_t fingerprint(const RankInput& samples);

}  // namespace manifold::support
