#include "core/pipeline/meshes.h"

#include <utility>

#include "core/base/subset.h"
#include "core/deformation/components.h"
#include "core/interpolation/riders.h"
#include "core/output/assemble.h"
#include "core/pipeline/clouds.h"
#include "core/pipeline/mesh_pieces.h"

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

// What becomes of a mesh.
enum class Fate { laid_flat, keeps_shape, straightened, left_to_springs };

Fate fate_of(const Mesh& mesh, int dimension, bool was_cut) {
  const bool allows_three = dimension == 0 || dimension >= 3;
  if (mesh.is_solid) {
    return allows_three ? Fate::straightened : Fate::left_to_springs;
  }
  if (mesh.triangles.empty() || dimension == 1) {
    return Fate::left_to_springs;
  }
  if (mesh.needs_seam && !was_cut) {
    return Fate::keeps_shape;
  }
  return dimension >= 3 ? Fate::left_to_springs : Fate::laid_flat;
}

std::vector<Piece> pieces_of(const Mesh& mesh, Fate fate, const Components& components,
                             const Samples& vertices, const Graph& graph,
                             DeformationOptions options, const Progress& progress) {
  if (fate == Fate::keeps_shape) {
    std::vector<Piece> whole;
    whole.push_back(rigid_piece(vertices, 3));
    return whole;
  }
  options.neighbor_count = 0;
  std::vector<std::vector<Triangle>> triangles(components.members.size());
  if (fate == Fate::laid_flat) {
    options.output_dimension = 2;
    const std::vector<Id>& place = components.place_of_node;
    for (const auto [a, b, c] : mesh.triangles) {
      triangles[components.component_of_node[a]].push_back({place[a], place[b], place[c]});
    }
  }
  const auto flatten = [&](Id component, const Samples& own, const Graph& links,
                           const Progress& part) {
    if (fate == Fate::straightened) {
      return solid_piece(own, links, options, part);
    }
    return triangles[component].empty()
               ? flatten_by_springs(own, links, options, part)
               : surface_piece(own, links, triangles[component], options, part);
  };
  return flatten_each(components, vertices, graph, flatten, progress);
}

// A surface's cells tell its dimension better than any figure does.
void describe_surface(const Mesh& mesh, Embedding& embedding) {
  embedding.dimension.estimate = mesh.needs_seam ? 3 : 2;
  embedding.dimension.local = 2;
  embedding.dimension.is_low = true;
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
  const Fate fate = fate_of(mesh, asked, may_cut);
  Presentation presentation{fit_normalization(input.features, mesh.row_of_vertex, {}), asked,
                            options.maximum_iterations,
                            rows_if_any(input.reference, mesh.row_of_vertex), Mirroring::allowed};
  const Samples vertices = Samples::from_points(
      normalized(rows_of(points, mesh.row_of_vertex), presentation.normalization));
  NeighborGraph graph = graph_of(vertices, mesh.links);

  if (asked == 0 && (fate == Fate::laid_flat || fate == Fate::keeps_shape)) {
    presentation.output_dimension = fate == Fate::laid_flat ? 2 : 3;
  }
  if (fate == Fate::laid_flat) {
    presentation.mirroring = Mirroring::forbidden;
  }

  Components components(graph.graph);
  std::vector<Piece> pieces =
      pieces_of(mesh, fate, components, vertices, graph.graph, options, progress.part(0.1, 0.95));
  progress.report("Measuring quality", 0.95);
  Embedding embedding = assemble(vertices, std::move(graph), std::move(pieces), presentation);
  embedding.components = std::move(components.component_of_node);
  if (!mesh.triangles.empty()) {
    describe_surface(mesh, embedding);
  }
  if (fate == Fate::keeps_shape && asked == 0) {
    embedding.warnings.emplace_back(
        "This surface is closed, a tube or has a handle, so it keeps its shape and its dimension "
        "is 3. Set Output Dimension to 2 to cut it open and lay it flat.");
  }
  embedding.is_flat_surface = fate == Fate::laid_flat;
  embedding.seam = std::move(mesh.seam);
  return with_riders(std::move(embedding), vertices.points(),
                     normalized(points, presentation.normalization),
                     std::move(mesh.vertex_of_point), presentation.normalization.unit);
}

}  // namespace manifold
