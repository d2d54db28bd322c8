#pragma once

#include "core/geometry/local_dimension.h"

namespace manifold {

/// A surface needs this many nodes, and a curve a third as many. With fewer, a dozen neighbours are
/// not local.
constexpr Index least_nodes = 100;

/// What the samples are from close by.
struct LocalGeometry {
  /// The finest scale at which they form a manifold, without its clutter. If they form none, the
  /// samples themselves, with near duplicates merged.
  std::shared_ptr<const Level> level;
  /// The places of wide samples, on their leading principal axes; empty for narrow ones.
  Matrix axes;
  /// That of the manifold; 0 if there is none.
  int dimension = 0;
  /// The same, but also that of the middle of a straight slab or bar.
  int thin_dimension = 0;
  /// Measured even if the samples form no manifold, or one of many dimensions.
  LocalDimension local;
  /// Whether they fill all their axes, so that there is nothing to unfold.
  bool fills_its_axes = false;
  /// The samples that lie off the manifold, rising. Like the fringe of the noise, they have no
  /// node.
  std::vector<Id> outliers;
};

/// `samples` must outlive the result.
LocalGeometry measure_local_geometry(const Samples& samples, const Progress& progress);

}  // namespace manifold
