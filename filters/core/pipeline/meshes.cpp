#include "core/pipeline/meshes.h"

#include <utility>

#include "core/base/subset.h"
#include "core/interpolation/riders.h"
#include "core/output/assemble.h"

#include "core/pipeline/clouds.h"
#include "core/samples/gather.h"

namespace manifold {
namespace {

NeighborGraph graph_of(const Samples& vertices, const std::vector<Link>& links) {
  std::vector<Edge> edges(links.size());
  parallel_each(size_of(links), [&](Index link) {
    edges[link] = edge_between(vertices, links[link][0], links[link][1]);
  });
  return {Graph(vertices.count(), std::move(edges)), {}, 0};
}

Matrix normalized(const Matrix& points, const Normalization& normalization) {
  return (points.rowwise() - normalization.offset) / normalization.unit;
}

}  // namespace

Embedding deform_mesh(const Input& input, const DeformationOptions& options,
                      const Progress& progress) {
  progress.report("Preparing the mesh", 0);
  const Matrix points = input.features.read_all();
  const int asked = options.output_dimension;
  const bool may_cut = asked == 2 || (asked == 0 && input.seam_guide.size() > 0);
  Mesh mesh =
      prepare_mesh(points, input.cells, input.features.block_starts(), {may_cut, input.seam_guide});
  if (mesh.links.empty()) {
    return deform_cloud(input, options, progress);
  }
  const bool is_surface = !mesh.triangles.empty();
  const bool lies_flat = is_surface && (may_cut || (asked == 0 && !mesh.needs_seam));
  const bool keeps_shape = is_surface && mesh.needs_seam && !lies_flat && asked != 1;

  Presentation presentation{fit_normalization(input.features, mesh.row_of_vertex, {}),
                            asked,
                            options.maximum_iterations,
                            {},
                            Mirroring::allowed};
  const Samples vertices = Samples::from_points(
      normalized(rows_of(points, mesh.row_of_vertex), presentation.normalization));
  NeighborGraph graph = graph_of(vertices, mesh.links);
  if (input.reference.size() > 0) {
    presentation.reference = rows_of(input.reference, mesh.row_of_vertex);
  }

  DeformationOptions chosen = options;
  chosen.neighbor_count = 0;
  if (lies_flat) {
    presentation.output_dimension = chosen.output_dimension = 2;
    presentation.mirroring = Mirroring::forbidden;
  } else {
    mesh.triangles.clear();
  }
  std::vector<Piece> pieces;
  if (keeps_shape) {
    presentation.output_dimension = std::max(asked, 3);
    pieces.push_back(rigid_piece(vertices, 3));
  } else {
    pieces =
        flatten_components(vertices, graph.graph, mesh.triangles, chosen, progress.part(0.1, 0.95));
  }
  progress.report("Measuring quality", 0.95);
  Embedding embedding = assemble(vertices, std::move(graph), std::move(pieces), presentation);
  if (is_surface) {
    embedding.dimension.estimate = mesh.needs_seam ? 3 : 2;
    embedding.dimension.local = 2;
    embedding.dimension.is_low = true;
  }
  if (keeps_shape && asked == 0) {
    embedding.warnings.emplace_back(
        "This surface is closed, a tube or has a handle, so it keeps its shape and its dimension "
        "is 3. Set Output Dimension to 2 to cut it open and lay it flat.");
  }
  embedding.is_flat_surface = lies_flat;
  embedding.seam = std::move(mesh.seam);
  return with_riders(std::move(embedding), vertices.points(),
                     normalized(points, presentation.normalization),
                     std::move(mesh.vertex_of_point), presentation.normalization.unit);
}

}  // namespace manifold
