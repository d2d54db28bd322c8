#pragma once

#include "core/geometry/dimension_figures.h"
#include "core/geometry/level.h"

namespace manifold {

/// The dimension of the samples' neighbourhoods, with the evidence for it.
struct LocalDimension {
  int value = 0;
  /// About one standard error.
  double uncertainty = 0;
  /// Whether the local variances drop after so many axes. Else only distances speak for it.
  bool is_clear = false;
  /// Whether the nearest neighbours show it too, and not only those beyond the noise.
  bool is_finest = false;
};

/// For variances that drop to a share `depth` after `dimension` axes; 1 is no drop.
LocalDimension by_drop(int dimension, double depth);

/// The ratios of the distances to neighbours give a rough dimension, which noise can only raise.
/// The exact one is where the variances of a neighbourhood drop, once its bends are taken out.
/// Neighbourhoods grow until they show such a drop. The cost hardly depends on the node count.
LocalDimension measure_local_dimension(const Level& level);

/// Gives `dimension` the local one `value`, which is less sure if it is not the `measured` one.
/// Data that few axes hold has no more than those locally.
void take_local_dimension(int value, const LocalDimension& measured, Dimension& dimension);

/// The dimension around each node, from how evenly its neighbours spread over their axes. Bends and
/// noise are allowed for as far as it takes for `usual` to be a common value.
Vector dimension_around_nodes(const Level& level, int usual);

}  // namespace manifold
