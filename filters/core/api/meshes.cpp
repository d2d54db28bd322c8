#include "core/api/meshes.h"

#include <Eigen/LU>
#include <memory>
#include <utility>

#include "core/api/clouds.h"
#include "core/api/extend.h"
#include "core/api/slabs.h"
#include "core/api/surfaces.h"
#include "core/linalg/axes.h"
#include "core/mesh/prepare.h"
#include "core/mesh/repair/links.h"
#include "core/mesh/scan/relief.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/guide.h"
#include "core/methods/solid/chords.h"
#include "core/methods/solid/pipe.h"
#include "core/methods/springs/springs.h"

namespace manifold {
namespace {

Matrix normalized(const Matrix& points, const Normalization& normalization) {
  return (points.rowwise() - normalization.offset) / normalization.unit;
}

std::vector<Link> links_of(const Graph& graph) {
  std::vector<Link> links(graph.edges().size());
  std::transform(graph.edges().begin(), graph.edges().end(), links.begin(),
                 [](const Edge& edge) { return edge.ends; });
  return links;
}

// Straightens a connected solid if it is a bent pipe or bar; any other keeps its shape.
Fit solid_fit(const Samples& vertices, const Graph& graph) {
  const Matrix straight = straighten_pipe(vertices.points(), links_of(graph));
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
  /// Only for a surface.
  std::optional<Cutting> cutting;
  /// Only for a solid or a closed surface.
  std::vector<Triangle> skin;

  [[nodiscard]] Matrix vertices() const { return rows_of(points, mesh.row_of_vertex); }
  [[nodiscard]] Matrix reference() const {
    return rows_if_any(input.reference, mesh.row_of_vertex);
  }
};

// The embedding of the vertices of a mesh that is not laid flat, on at least `least_axes`.
Outcome assemble_whole(const Body& body, const Samples& vertices, std::vector<Fit> fits,
                       Components components, int least_axes, const Progress& progress) {
  progress.report("Measuring quality", 1);
  Presentation presentation = body.presentation;
  presentation.reference = body.reference();
  presentation.output_dimension = std::max(least_axes, presentation.output_dimension);
  Outcome outcome = assemble(vertices, std::move(fits), {}, presentation);
  outcome.components = std::move(components.component_of_node);
  return outcome;
}

// All parts stay together, as they were. The cells go to the outcome, which links them on request.
Outcome keep_shape(Body& body, const Progress& progress) {
  const Samples vertices = Samples::from_points(body.vertices());
  Components components(graph_of(vertices, body.mesh.spanning_links()));
  std::vector<Fit> fits;
  fits.push_back(rigid_fit(vertices, Graph(vertices.count(), {}), 3));
  Outcome outcome =
      assemble_whole(body, vertices, std::move(fits), std::move(components), 3, progress);
  const auto mesh = std::make_shared<Mesh>(body.mesh.take_cells());
  outcome.find_edges = [mesh](const Matrix& places) {
    std::vector<NeighborEdge> edges =
        weighted_edges(graph_of(Samples::from_points(places), mesh->links(places)));
    move_ends(edges, mesh->row_of_vertex);
    return edges;
  };
  return outcome;
}

Outcome leave_to_springs(const Body& body, DeformationOptions options, const Progress& progress) {
  const Samples vertices = Samples::from_points(body.vertices());
  const Graph graph = graph_of(vertices, body.mesh.links(vertices.points()));
  Components components(graph);
  options.neighbor_count = 0;
  const auto fit_one = [&](Id /*component*/, const Samples& own, const Graph& links,
                           const Progress& part) {
    return flatten_by_springs(own, links, {}, options, part);
  };
  std::vector<Fit> fits = fit_each(components, vertices, graph, fit_one, progress);
  return assemble_whole(body, vertices, std::move(fits), std::move(components), 0, progress);
}

// Empty for a surface that has a border.
std::vector<Triangle> closed_skin(const Body& body) {
  const Mesh& mesh = body.mesh;
  const Matrix vertices = body.vertices();
  if (mesh.is_solid) {
    return skin_of(vertices, body.input.cells.skin, mesh.vertex_of_point);
  }
  const Surface surface(mesh.triangles, vertices.rows());
  return is_watertight(surface) ? wind_one_way(vertices, surface) : std::vector<Triangle>();
}

// A quick test on the skin alone, which avoids linking all cells of a solid that is not bent.
bool may_be_bent(const Body& body) {
  if (body.skin.empty() || !body.mesh.triangles.empty() || !body.input.cells.segments.empty()) {
    return true;
  }
  const Matrix vertices = body.vertices();
  const std::vector<SurfacePart> parts = split_into_parts(vertices, {body.skin, vertices.rows()});
  return std::any_of(parts.begin(), parts.end(), [](const SurfacePart& part) {
    std::vector<Link> sides(part.surface.corner_count());
    for (Id side = 0; side < size_of(sides); ++side) {
      sides[side] = part.surface.ends(side);
    }
    return may_enclose_pipe(part.points, distinct_links(part.points, sides, {}));
  });
}

// Empty unless a sizeable solid, or the largest closed surface, is a bent pipe or bar.
std::optional<Outcome> straighten(const Body& body, const Progress& progress) {
  if (body.mesh.is_solid && !may_be_bent(body)) {
    return {};
  }
  const Samples vertices = Samples::from_points(body.vertices());
  const Graph graph = graph_of(vertices, body.mesh.links(vertices.points()));
  Components components(graph);
  const auto fit_one = [](Id /*component*/, const Samples& own, const Graph& links,
                          const Progress& /*part*/) { return solid_fit(own, links); };
  std::vector<Fit> fits = fit_each(components, vertices, graph, fit_one, progress);
  const auto decides = [&](const Fit& fit) { return !fit.is_rigid && is_sizeable(fit, fits[0]); };
  if (std::none_of(fits.begin(), body.mesh.is_solid ? fits.end() : fits.begin() + 1, decides)) {
    return {};
  }
  return assemble_whole(body, vertices, std::move(fits), std::move(components), 3, progress);
}

// The embedding of the vertices of a surface, whose mesh is cut.
Outcome flatten_surface(Body& body, Cutting uncut, const DeformationOptions& options,
                        const Progress& progress) {
  const Input& input = body.input;
  Mesh& mesh = body.mesh;
  const double unit = body.presentation.normalization.unit;
  const double relief = options.surface.smoothing_length / unit;
  const Index count = size_of(mesh.row_of_vertex);
  if (relief > 0) {
    const Matrix vertices = body.vertices();
    uncut = {without_relief(vertices, wind_one_way(vertices, {mesh.triangles, count}), relief),
             mesh};
  }
  const Vector values = highest_by_label(input.seam_guide, mesh.vertex_of_point, count);
  uncut.prices = seam_prices(values, count);
  const CutGuide guide{values, true, input.kept_cuts ? &*input.kept_cuts : nullptr,
                       body.reference()};
  const FlatSurface flat = cut_and_flatten(std::move(uncut), guide, options, progress.part(0, 0.9));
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

// The embedding of the vertices of any mesh but a slab.
Outcome deform_vertices(Body& body, bool must_be_cut, const DeformationOptions& options,
                        const Progress& progress) {
  const int asked = options.output_dimension;
  const bool keeps_depth = asked == 0 || asked >= 3 || options.surface.keeps_height;
  const bool is_guided = body.input.seam_guide.size() > 0 || body.input.kept_cuts;
  if (keeps_depth && (body.mesh.is_solid || (!body.skin.empty() && !is_guided))) {
    if (std::optional<Outcome> straight = straighten(body, progress.part(0, 0.1))) {
      return *std::move(straight);
    }
    if (body.mesh.is_solid) {
      Outcome outcome = keep_shape(body, progress);
      outcome.warnings.push_back({Warning::Cause::keeps_solid});
      return outcome;
    }
  }
  if (body.cutting && (asked == 2 || (asked == 0 && (is_guided || !must_be_cut)))) {
    return flatten_surface(body, *std::move(body.cutting), options, progress.part(0.1, 1));
  }
  if (!must_be_cut || asked == 1) {
    return leave_to_springs(body, options, progress.part(0.1, 1));
  }
  Outcome outcome = keep_shape(body, progress);
  if (asked == 0) {
    outcome.warnings.push_back({Warning::Cause::needs_cut});
  }
  return outcome;
}

}  // namespace

Outcome deform_mesh(const Input& input, const DeformationOptions& options,
                    const Progress& progress) {
  progress.report("Preparing the mesh", 0);
  Body body{input, input.features.read_all(), {}, {}, {}, {}};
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
  const bool must_be_cut = is_surface && needs_seam(body.cutting.emplace(body.vertices(), mesh));
  body.skin = mesh.is_solid || must_be_cut ? closed_skin(body) : std::vector<Triangle>();
  if (!body.skin.empty() && options.output_dimension != 1 && !input.kept_cuts &&
      options.solver == Solver::accelerated) {
    if (std::optional<Outcome> slab =
            flatten_slab(input, body.points, mesh, body.skin, body.presentation, options,
                         progress.part(0.1, 0.3))) {
      return *std::move(slab);
    }
  }
  Outcome outcome = deform_vertices(body, must_be_cut, options, progress.part(0.3, 0.95));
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
