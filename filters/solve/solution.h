#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/api/deform.h"
#include "core/data/scaling.h"
#include "input/samples.h"

namespace manifold::support {

/// What a method of embedding is given. It is the same on every rank.
struct Problem {
  /// Its `seam_guide` is left empty.
  Input input;
  /// Empty, or the value of `Settings::marks` for each row.
  Vector marks;
  EmbeddingOptions options;
  Progress progress;
};

using Method = std::function<Outcome(Problem&)>;

struct Solution {
  /// What the method returned; the same on every rank.
  std::shared_ptr<const Outcome> fitted;
  /// The SampleId of each row of `fitted`.
  std::vector<vtkIdType> fitted_ids;
  /// A copy of the features of `fitted`, if they were asked for.
  Matrix fitted_features;
  /// In a series, the fingerprint of the cells of all ranks.
  std::size_t cells = 0;

  /// The arrays of the features, and how they were scaled if that was left open.
  std::vector<NamedArray> arrays;
  Scaling scaling;

  std::vector<Warning> warnings;

  /// Whether the ranks could share only a subset of their rows.
  bool is_subset = false;
  /// Holds this rank's samples. It is `fitted` unless that is of a subset.
  std::shared_ptr<const Outcome> placed;
  /// Where this rank's rows and the corners of its polygons and solids start in `placed`.
  Index first_row = 0;
  Index first_corner = 0;
  Index first_solid_corner = 0;
};

/// How a solve relates to the other steps of a time series.
struct Series {
  /// Whether later steps will be turned to face this one.
  bool is_anchor = false;
  /// Null, or the step to face.
  const Solution* anchor = nullptr;
};

/// Embeds the samples of all ranks, of which there must be some, as one manifold. Collective.
Solution solve(const RankInput& samples, const Settings& settings, const Method& method,
               const Series& series, const Progress& progress);

}  // namespace manifold::support
