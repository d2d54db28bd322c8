#include "core/api/meshes.h"

#include <utility>

#include "core/api/assemble.h"
#include "core/api/clouds.h"
#include "core/api/extend.h"
#include "core/api/mesh_fits.h"
#include "core/base/subset.h"
#include "core/mesh/prepare.h"
#include "core/methods/springs/springs.h"

namespace manifold {
namespace {

Graph graph_of(const Samples& vertices, const std::vector<Link>& links) {
  std::vector<Edge> edges(links.size());
  parallel_each(size_of(links), [&](Index link) {
    edges[link] = edge_between(vertices, links[link][0], links[link][1]);
  });
  return {vertices.count(), std::move(edges)};
}

Matrix normalized(const Matrix& points, const Normalization& normalization) {
  return (points.rowwise() - normalization.offset) / normalization.unit;
}

// What becomes of a mesh.
enum class Treatment { laid_flat, keeps_shape, straightened, left_to_springs };

Treatment treatment_of(const Mesh& mesh, int dimension, bool was_cut) {
  const bool allows_three = dimension == 0 || dimension >= 3;
  if (mesh.is_solid) {
    return allows_three ? Treatment::straightened : Treatment::left_to_springs;
  }
  if (mesh.triangles.empty() || dimension == 1) {
    return Treatment::left_to_springs;
  }
  if (mesh.needs_seam && !was_cut) {
    return Treatment::keeps_shape;
  }
  return dimension >= 3 ? Treatment::left_to_springs : Treatment::laid_flat;
}

std::vector<Fit> fits_of(const Mesh& mesh, Treatment treatment, const Components& components,
                         const Samples& vertices, const Graph& graph, DeformationOptions options,
                         const Progress& progress) {
  if (treatment == Treatment::keeps_shape) {
    std::vector<Fit> whole;
    whole.push_back(rigid_fit(vertices, graph, 3));
    return whole;
  }
  options.neighbor_count = 0;
  std::vector<std::vector<Triangle>> triangles(components.members.size());
  if (treatment == Treatment::laid_flat) {
    options.output_dimension = 2;
    const std::vector<Id>& place = components.place_of_node;
    for (const auto [a, b, c] : mesh.triangles) {
      triangles[components.component_of_node[a]].push_back({place[a], place[b], place[c]});
    }
  }
  const auto flatten = [&](Id component, const Samples& own, const Graph& links,
                           const Progress& part) {
    if (treatment == Treatment::straightened) {
      return solid_fit(own, links, options, part);
    }
    return triangles[component].empty() || options.solver == Solver::stepwise
               ? flatten_by_springs(own, links, 0, options, part)
               : surface_fit(own, links, triangles[component], options, part);
  };
  return fit_each(components, vertices, graph, flatten, progress);
}

// A surface's cells tell its dimension better than any figure does.
void describe_surface(const Mesh& mesh, Outcome& outcome) {
  outcome.dimension.estimate = mesh.needs_seam ? 3 : 2;
  outcome.dimension.local = 2;
  outcome.dimension.is_low = true;
}

}  // namespace

Outcome deform_mesh(const Input& input, const DeformationOptions& options,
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
  const Treatment treatment = treatment_of(mesh, asked, may_cut);
  Presentation presentation{fit_normalization(input.features, mesh.row_of_vertex, {}), asked,
                            options.maximum_iterations,
                            rows_if_any(input.reference, mesh.row_of_vertex), Mirroring::allowed};
  const Samples vertices = Samples::from_points(
      normalized(rows_of(points, mesh.row_of_vertex), presentation.normalization));
  const Graph graph = graph_of(vertices, mesh.links);

  if (asked == 0 && (treatment == Treatment::laid_flat || treatment == Treatment::keeps_shape)) {
    presentation.output_dimension = treatment == Treatment::laid_flat ? 2 : 3;
  }
  if (treatment == Treatment::laid_flat) {
    presentation.mirroring = Mirroring::forbidden;
  }

  Components components(graph);
  std::vector<Fit> fits =
      fits_of(mesh, treatment, components, vertices, graph, options, progress.part(0.1, 0.95));
  progress.report("Measuring quality", 0.95);
  Outcome outcome = assemble(vertices, std::move(fits), {}, presentation);
  outcome.components = std::move(components.component_of_node);
  if (!mesh.triangles.empty()) {
    describe_surface(mesh, outcome);
  }
  if (treatment == Treatment::keeps_shape && asked == 0) {
    outcome.warnings.push_back({Warning::Cause::needs_cut});
  }
  outcome.is_flat_surface = treatment == Treatment::laid_flat;
  outcome.seam = std::move(mesh.seam);
  extend_to_points(outcome, vertices.points(), normalized(points, presentation.normalization),
                   std::move(mesh.vertex_of_point), presentation.normalization.unit);
  return outcome;
}

}  // namespace manifold
