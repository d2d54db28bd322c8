#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/deformation/run.h"
#include "core/interpolation/lift.h"
#include "core/mesh/mesh.h"
#include "core/options.h"

namespace manifold {

/// One component of the samples, flattened on its own.
struct Piece {
  std::vector<Id> members;
  /// One row per member: centred, on their principal axes.
  Matrix coordinates;
  /// The strain of each member.
  Vector strain;
  /// The solver's record, on the coarse level if there is one.
  Run run;
  /// From the nodes of `run` to the members.
  Lift lift;
};

/// Flattens each component of `graph`, and returns them, the largest first. A component that has
/// some of `triangles` is laid in the plane without flipping any.
std::vector<Piece> flatten_components(const Samples& samples, const Graph& graph,
                                      const std::vector<Triangle>& triangles,
                                      const DeformationOptions& options, const Progress& progress);

/// Whether the Accelerated solver moves patches of so many samples in place of each one.
bool is_coarsened(Index samples);

/// A piece that keeps its shape, on at most `dimension` principal axes.
Piece rigid_piece(const Samples& samples, Index dimension);

}  // namespace manifold
