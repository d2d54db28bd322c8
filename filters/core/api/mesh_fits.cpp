#include "core/api/mesh_fits.h"

#include <utility>

#include "core/linalg/axes.h"
#include "core/methods/solid/pipe.h"
#include "core/methods/springs/accelerated.h"
#include "core/methods/surface/flatten.h"
#include "core/reduce/coarse_level.h"

namespace manifold {
namespace {

// As few as make the frames look right.
Index shown_patches(Index vertices) {
  constexpr Index least = 100;
  constexpr Index most = 600;
  constexpr Index vertices_per_patch = 16;
  return std::clamp(vertices / vertices_per_patch, least, most);
}

Fit shown_by(CoarseLevel level, int dimension, const DeformationOptions& options,
             const Progress& progress) {
  Fit fit = run_accelerated(level.graph, level.centres, 0, dimension, options.maximum_iterations,
                            progress);
  fit.reductions.push_back(std::move(level.reduction));
  return fit;
}

Graph remeasured(const Graph& graph, Matrix positions) {
  const Samples nodes = Samples::from_points(std::move(positions));
  std::vector<Edge> edges = graph.edges();
  for (Edge& edge : edges) {
    edge = edge_between(nodes, edge.ends[0], edge.ends[1]);
  }
  return {graph.node_count(), std::move(edges)};
}

}  // namespace

Fit surface_fit(const Samples& vertices, const Graph& graph, const std::vector<Triangle>& triangles,
                const DeformationOptions& options, const Progress& progress) {
  constexpr double springs_share = 0.2;
  Fit fit = shown_by(
      coarse_level(graph, vertices.leading_axes(working_axes), shown_patches(vertices.count())), 2,
      options, progress.part(0, springs_share));
  const FlatSurface flat = flatten_surface(vertices.points(), triangles, options.maximum_iterations,
                                           progress.part(springs_share, 1));
  fit.finish(graph, on_principal_axes(flat.map, Mirroring::forbidden));
  fit.edges = membrane_edges(vertices.points(), triangles);
  fit.converged = flat.is_settled;
  return fit;
}

Fit solid_fit(const Samples& vertices, const Graph& graph, const DeformationOptions& options,
              const Progress& progress) {
  progress.report("Finding the centre line", 0);
  std::vector<Link> links;
  links.reserve(graph.edges().size());
  for (const Edge& edge : graph.edges()) {
    links.push_back(edge.ends);
  }
  const Matrix straight = straighten_pipe(vertices.points(), links);
  if (straight.size() == 0) {
    return rigid_fit(vertices, graph, 3);
  }
  // A solid is rigid, so its springs rest at the lengths that they have in the straight pipe.
  CoarseLevel level =
      coarse_level(graph, vertices.leading_axes(working_axes), shown_patches(vertices.count()));
  level.graph = remeasured(level.graph, group_means(level.reduction.followers, straight));
  Fit fit = shown_by(std::move(level), 3, options, progress);
  fit.dimension.estimate = fit.dimension.local = 3;
  fit.finish(graph, on_principal_axes(straight));
  fit.edges = weighted_edges(graph);
  // The centre line is fitted in a fixed number of rounds.
  fit.converged = true;
  return fit;
}

}  // namespace manifold
