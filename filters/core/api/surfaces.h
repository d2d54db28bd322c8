#pragma once

#include "core/api/assemble.h"
#include "core/methods/surface/charts.h"

// The steps of flattening that meshes and scans share.
namespace manifold {

/// A surface that has been cut and laid flat.
struct FlatSurface {
  Cutting cutting;
  Charts charts;
  /// Empty, or for each uncut vertex the axis of the tube that it is on, or zero.
  Matrix tube_axes;
  /// If the map stands for a solid, which reaches further: the places of its points, and a vertex
  /// near each.
  Matrix extent;
  std::vector<Id> vertex_of_extent;
};

struct CutGuide {
  /// Empty, or a value for each vertex: a seam prefers high values, and follows a marked path.
  Vector values;
  /// Whether the order of the corners tells the upper side of a flat surface.
  bool is_wound;
  /// Null, or the only edges to cut.
  const std::vector<Link>* kept_cuts;
  /// Empty, or the vertices on the map of another step in time, whose side is to be seen again.
  Matrix reference;
};

/// The seam prices of `uncut` must be set.
FlatSurface cut_and_flatten(Cutting uncut, const CutGuide& guide, const DeformationOptions& options,
                            const Progress& progress);

/// The graph of some links, at their lengths between the vertices.
Graph graph_of(const Samples& vertices, const std::vector<Link>& links);

/// The cut surface, with the normals that it had before.
Ground ground_of(const FlatSurface& flat, bool is_smooth);

/// The embedding of the cut surface's vertices, which `links` join. See Ground for `is_smooth`.
Outcome assemble_surface(const FlatSurface& flat, const std::vector<Link>& links, bool is_smooth,
                         Presentation presentation, const DeformationOptions& options,
                         const Progress& progress = {});

/// Points that stand over a surface, in its units.
struct Standing {
  Reduction reduction;
  const Matrix& places;
  const Vector& heights;
  /// How many of them are rows.
  Index rows;
};

/// Carries such an embedding to them. It is `unit` times as large.
void extend_over(Outcome& outcome, const FlatSurface& flat, Standing points, double unit,
                 const SurfaceOptions& options);

}  // namespace manifold
