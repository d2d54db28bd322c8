#pragma once

#include <vector>

#include "core/base/progress.h"
#include "core/deformation/run.h"
#include "core/interpolation/lift.h"
#include "core/options.h"

namespace manifold {

/// Wide samples deform in this many of their principal axes, with rest lengths from all of them.
constexpr Index working_axes = output_dimension_limit;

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

  /// Ends the piece at `result`, which is on its principal axes, with all of `graph` as members.
  void finish(const Graph& graph, Matrix result);
};

/// Flattens a connected graph by its springs.
Piece flatten_by_springs(const Samples& samples, const Graph& graph,
                         const DeformationOptions& options, const Progress& progress);

/// A piece that keeps its shape, on at most `dimension` principal axes.
Piece rigid_piece(const Samples& samples, Index dimension);

}  // namespace manifold
