#pragma once

#include "core/methods/projection/options.h"
#include "core/methods/projection/projection.h"
#include "core/result/fit.h"

namespace manifold {

/// The samples that a map is learned on.
struct Landmarks {
  /// Known by their distances.
  const Samples& samples;
  /// Their coordinates, where the map is to act on those; else empty.
  Matrix points;
  const Graph& graph;
  std::vector<Id> classes;
};

struct Learned {
  /// Without normalisation and landmarks, and in the samples' units.
  Projection projection;
  /// Each stage has the RMS radius of the landmarks.
  Recording recording;
  /// The landmarks that it shows, rising.
  std::vector<Id> recorded;
  bool converged = true;
};

Learned learn_projection(const Landmarks& landmarks, Index dimension,
                         const ProjectionOptions& options, const Progress& progress);

}  // namespace manifold
