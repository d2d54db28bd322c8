#pragma once

#include <optional>

#include "core/api/surfaces.h"
#include "core/geometry/level.h"
#include "core/mesh/scan/footing.h"

namespace manifold {

/// Samples that are a surface from close by.
struct Scan {
  const Matrix& places;
  const Level& level;
  /// Between the level's nodes.
  const Graph& graph;
  /// Empty, or a value for each sample: a seam prefers high values, and follows a marked band.
  Vector guide;
  /// Empty, or the samples on the map of another step in time.
  Matrix reference;
  /// The places are this many times too small.
  double unit;
  /// No finer detail is wanted.
  double least_spacing = 0;
};

struct FlatScan {
  FlatSurface flat;
  /// Its triangles are those of the cut surface, over the vertices that those repeat.
  Ground uncut;
  /// The one that stands for each sample, or `no_id`.
  std::vector<Id> vertex_of_sample;
  /// Whether it is closed, a tube or has a handle.
  bool must_be_cut;
};

/// Triangulates a scan, and lays it flat as a mesh. Empty if the triangles miss much of it, or if a
/// cut is needed and `may_cut` is false.
std::optional<FlatScan> flatten_scan(const Scan& scan, bool may_cut,
                                     const DeformationOptions& options, const Progress& progress);

/// The embedding of the `places`, of which the first `rows` are rows, by their footing on a scan.
/// The presentation's reference is that of the rows.
Outcome assemble_scan(const FlatScan& scan, const Footing& footing, const Matrix& places,
                      Index rows, Presentation presentation, const DeformationOptions& options);

}  // namespace manifold
