#include "core/api/meshes.h"

#include <Eigen/LU>
#include <utility>

#include "core/api/clouds.h"
#include "core/api/extend.h"
#include "core/api/slabs.h"
#include "core/api/surfaces.h"
#include "core/linalg/axes.h"
#include "core/mesh/prepare.h"
#include "core/mesh/scan/relief.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/guide.h"
#include "core/methods/solid/pipe.h"
#include "core/methods/springs/springs.h"

namespace manifold {
namespace {

Matrix normalized(const Matrix& points, const Normalization& normalization) {
  return (points.rowwise() - normalization.offset) / normalization.unit;
}

// Straightens a connected solid if it is a bent pipe or bar; any other keeps its shape.
Fit solid_fit(const Samples& vertices, const Graph& graph) {
  std::vector<Link> links(graph.edges().size());
  std::transform(graph.edges().begin(), graph.edges().end(), links.begin(),
                 [](const Edge& edge) { return edge.ends; });
  const Matrix straight = straighten_pipe(vertices.points(), links);
  if (straight.size() == 0) {
    return rigid_fit(vertices, graph, 3);
  }
  Fit fit;
  fit.dimension.estimate = fit.dimension.local = 3;
  fit.finish(graph, on_principal_axes(straight));
  if (Eigen::Matrix3d(straight.transpose() * fit.coordinates).determinant() < 0) {
    fit.coordinates.col(2) *= -1;
  }
  fit.edges = weighted_edges(graph);
  fit.body = graph;
  return fit;
}

// A mesh with its rows, which are normalised.
struct Body {
  const Input& input;
  Matrix points;
  Mesh mesh;
  Presentation presentation;

  [[nodiscard]] Matrix vertices() const { return rows_of(points, mesh.row_of_vertex); }
  [[nodiscard]] Matrix reference() const {
    return rows_if_any(input.reference, mesh.row_of_vertex);
  }
};

enum class Treatment { keeps_shape, straightened, left_to_springs };

// The embedding of the vertices of a mesh that is not laid flat.
Outcome deform_whole(const Body& body, Treatment treatment, DeformationOptions options,
                     const Progress& progress) {
  const Samples vertices = Samples::from_points(body.vertices());
  const Graph graph = graph_of(vertices, body.mesh.links(vertices.points()));
  Components components(graph);
  options.neighbor_count = 0;
  const auto fit_one = [&](Id /*component*/, const Samples& own, const Graph& links,
                           const Progress& part) {
    return treatment == Treatment::straightened ? solid_fit(own, links)
                                                : flatten_by_springs(own, links, {}, options, part);
  };
  std::vector<Fit> fits;
  if (treatment != Treatment::keeps_shape) {
    fits = fit_each(components, vertices, graph, fit_one, progress);
  }
  // Solids that do not change stay together, as they were.
  if (fits.empty() || (treatment == Treatment::straightened && fits[0].is_rigid)) {
    fits = {rigid_fit(vertices, graph, 3)};
  }
  progress.report("Measuring quality", 1);
  Presentation presentation = body.presentation;
  presentation.reference = body.reference();
  if (treatment != Treatment::left_to_springs) {
    presentation.output_dimension = std::max(3, presentation.output_dimension);
  }
  Outcome outcome = assemble(vertices, std::move(fits), {}, presentation);
  outcome.components = std::move(components.component_of_node);
  return outcome;
}

// The embedding of the vertices of a surface, whose mesh is cut.
Outcome flatten_surface(Body& body, const DeformationOptions& options, const Progress& progress) {
  const Input& input = body.input;
  Mesh& mesh = body.mesh;
  const double unit = body.presentation.normalization.unit;
  const double relief = options.surface.smoothing_length / unit;
  Matrix vertices = body.vertices();
  if (relief > 0) {
    vertices =
        without_relief(vertices, wind_one_way(vertices, {mesh.triangles, vertices.rows()}), relief);
  }
  const Vector values = highest_by_label(input.seam_guide, mesh.vertex_of_point, vertices.rows());
  const CutGuide guide{values, seam_prices(values, vertices.rows()), true,
                       input.kept_cuts ? &*input.kept_cuts : nullptr, body.reference()};
  const FlatSurface flat =
      cut_and_flatten(std::move(vertices), mesh, guide, options, progress.part(0, 0.9));
  mesh.adopt(flat.cutting, input.cells.polygons);
  body.presentation.reference = body.reference();
  Outcome outcome = assemble_surface(flat, mesh.links(flat.cutting.points), false,
                                     body.presentation, options, progress.part(0.9, 1));
  outcome.seam = std::move(mesh.seam);
  outcome.seam.edges = flat.cutting.cut_edges();
  if (relief > 0) {
    const Matrix places = body.vertices();
    const Vector heights =
        (places - flat.cutting.points).cwiseProduct(ground_of(flat, false).normals).rowwise().sum();
    extend_over(outcome, flat,
                {Reduction::to_nearest(all_ids(places.rows())), places, heights, places.rows()},
                unit, options.surface);
  }
  return outcome;
}

bool is_unchanged(const Outcome& outcome) { return outcome.history.size() == 1; }

// The embedding of the vertices of any mesh but a slab.
Outcome deform_vertices(Body& body, bool must_be_cut, bool is_skin,
                        const DeformationOptions& options, const Progress& progress) {
  const int asked = options.output_dimension;
  const bool keeps_depth = asked == 0 || asked >= 3 || options.surface.keeps_height;
  const bool is_guided = body.input.seam_guide.size() > 0 || body.input.kept_cuts;
  if (keeps_depth && (body.mesh.is_solid || (is_skin && !is_guided))) {
    Outcome outcome = deform_whole(body, Treatment::straightened, options, progress.part(0, 0.1));
    if (is_unchanged(outcome) && body.mesh.is_solid) {
      outcome.warnings.push_back({Warning::Cause::keeps_solid});
    }
    if (!is_unchanged(outcome) || body.mesh.is_solid) {
      return outcome;
    }
  }
  const bool is_surface = !body.mesh.is_solid && !body.mesh.triangles.empty();
  if (is_surface && (asked == 2 || (asked == 0 && (is_guided || !must_be_cut)))) {
    return flatten_surface(body, options, progress.part(0.1, 1));
  }
  const bool keeps_shape = must_be_cut && asked != 1;
  Outcome outcome =
      deform_whole(body, keeps_shape ? Treatment::keeps_shape : Treatment::left_to_springs, options,
                   progress.part(0.1, 1));
  if (keeps_shape && asked == 0) {
    outcome.warnings.push_back({Warning::Cause::needs_cut});
  }
  return outcome;
}

}  // namespace

Outcome deform_mesh(const Input& input, const DeformationOptions& options,
                    const Progress& progress) {
  progress.report("Preparing the mesh", 0);
  Body body{input, input.features.read_all(), {}, {}};
  Mesh& mesh = body.mesh = prepare_mesh(body.points, input.cells, input.features.block_starts());
  if (mesh.row_of_vertex.empty()) {
    return deform_cloud(input, options, progress);
  }
  body.presentation = {fit_normalization(input.features, mesh.row_of_vertex, {}),
                       options.output_dimension,
                       options.maximum_iterations,
                       {}};
  body.points = normalized(body.points, body.presentation.normalization);
  const bool is_surface = !mesh.is_solid && !mesh.triangles.empty();
  const bool must_be_cut = is_surface && needs_seam(body.vertices(), mesh);
  const bool is_skin = must_be_cut && is_watertight({mesh.triangles, size_of(mesh.row_of_vertex)});
  if ((mesh.is_solid || is_skin) && options.output_dimension != 1 && !input.kept_cuts &&
      options.solver == Solver::accelerated) {
    if (std::optional<Outcome> slab = flatten_slab(input, body.points, mesh, body.presentation,
                                                   options, progress.part(0.1, 0.3))) {
      return *std::move(slab);
    }
  }
  Outcome outcome = deform_vertices(body, must_be_cut, is_skin, options, progress.part(0.3, 0.95));
  // A surface's cells tell its dimension better than any figure does.
  if (is_surface) {
    outcome.dimension.estimate = must_be_cut ? 3 : 2;
    outcome.dimension.local = 2;
    outcome.dimension.is_low = true;
  }
  extend_to_points(outcome, body.vertices(), body.points, std::move(mesh.vertex_of_point),
                   body.presentation.normalization.unit);
  return outcome;
}

}  // namespace manifold
