#include "core/pipeline/mesh_pieces.h"

#include <utility>

#include "core/analysis/axes.h"
#include "core/deformation/accelerated.h"
#include "core/deformation/coarse_level.h"

namespace manifold {
namespace {

// As few as make the frames look right.
Index shown_patches(Index vertices) {
  constexpr Index least = 100;
  constexpr Index most = 600;
  constexpr Index vertices_per_patch = 16;
  return std::clamp(vertices / vertices_per_patch, least, most);
}

Piece shown_by(CoarseLevel level, int dimension, const DeformationOptions& options,
               const Progress& progress) {
  Piece piece;
  piece.run =
      run_accelerated(level.graph, level.centres, dimension, options.maximum_iterations, progress);
  piece.run.converged = true;
  piece.lift = std::move(level.lift);
  return piece;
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

Piece surface_piece(const Samples& vertices, const Graph& graph,
                    const std::vector<Triangle>& triangles, const DeformationOptions& options,
                    const Progress& progress) {
  constexpr double springs_share = 0.2;
  const Progress of_springs = progress.part(0, springs_share);
  Piece piece = options.solver == Solver::stepwise
                    ? flatten_by_springs(vertices, graph, options, of_springs)
                    : shown_by(coarse_level(graph, vertices.leading_axes(working_axes),
                                            shown_patches(vertices.count())),
                               2, options, of_springs);
  const Matrix flat =
      flatten_surface(vertices.points(), triangles, progress.part(springs_share, 1));
  piece.finish(graph, on_principal_axes(flat, Mirroring::forbidden));
  piece.run.converged = true;
  return piece;
}

Piece solid_piece(const Samples& vertices, const Graph& graph, const DeformationOptions& options,
                  const Progress& progress) {
  progress.report("Finding the centre line", 0);
  std::vector<Link> links;
  links.reserve(graph.edges().size());
  for (const Edge& edge : graph.edges()) {
    links.push_back(edge.ends);
  }
  const Matrix straight = straighten_pipe(vertices.points(), links);
  if (straight.size() == 0) {
    return rigid_piece(vertices, 3);
  }
  // A solid is rigid, so its springs rest at the lengths that they have in the straight pipe.
  CoarseLevel level =
      coarse_level(graph, vertices.leading_axes(working_axes), shown_patches(vertices.count()));
  level.graph = remeasured(level.graph, level.lift.means(straight));
  Piece piece = shown_by(std::move(level), 3, options, progress);
  piece.run.dimension.estimate = piece.run.dimension.local = 3;
  piece.finish(graph, on_principal_axes(straight));
  return piece;
}

}  // namespace manifold
