#include "core/api/surfaces.h"

#include <utility>

#include "core/api/extend.h"
#include "core/linalg/pca.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/guide.h"
#include "core/mesh/shape/topology.h"
#include "core/methods/springs/springs.h"
#include "core/methods/surface/flatten.h"
#include "core/methods/surface/pose.h"

namespace manifold {
namespace {

// From the middle of one end of each tube to that of the other.
Matrix find_tube_axes(const Cutting& cutting) {
  Matrix axes = Matrix::Zero(cutting.points.rows(), cutting.points.cols());
  for (const Piece& part : cutting.parts()) {
    const Topology& topology = part.topology;
    const Lists<Id> loops = members_by_label(topology.loop_of_vertex);
    std::vector<RowVector> ends;
    for (Id loop = 0; loop < loops.size(); ++loop) {
      if (topology.is_rim(loop)) {
        ends.push_back(mean_row(rows_of(part.points, loops[loop])));
      }
    }
    if (ends.size() == 2) {
      axes(ids_at(cutting.sources, part.vertex_ids), Eigen::indexing::all).rowwise() =
          ends[1] - ends[0];
    }
  }
  return axes;
}

Pose pose_of(const FlatSurface& flat, Id vertex, const SurfaceOptions& options) {
  const Eigen::RowVector3d asked(options.x_direction.data());
  if (!asked.isZero(0) && flat.cutting.points.cols() == 3) {
    return {{}, asked.stableNormalized(), true};
  }
  return options.is_asked ? Pose{{}, flat.tube_axes.row(flat.cutting.sources[vertex])} : Pose();
}

}  // namespace

FlatSurface cut_and_flatten(Cutting uncut, const CutGuide& guide, const DeformationOptions& options,
                            const Progress& progress) {
  progress.report("Planning the seams", 0);
  FlatSurface flat{std::move(uncut), {}, {}, {}, {}};
  Cutting& cutting = flat.cutting;
  show_side(cutting, guide.is_wound, options.surface.shows_inside, guide.reference);
  if (options.surface.is_asked) {
    flat.tube_axes = find_tube_axes(cutting);
  }
  if (guide.kept_cuts != nullptr) {
    cutting.cut(cutting.sides_on(*guide.kept_cuts));
  } else if (guide.values.size() > 0) {
    cutting.cut(marked_sides(cutting.points, cutting.surface, cutting.origins,
                             rows_of(guide.values, cutting.sources)));
  }
  cut_open(cutting, guide.kept_cuts != nullptr);
  flat.charts = lay_flat(
      cutting,
      {options.surface.maximum_strain, guide.kept_cuts == nullptr, options.maximum_iterations},
      progress.part(0.1, 1));
  return flat;
}

Graph graph_of(const Samples& vertices, const std::vector<Link>& links) {
  std::vector<Edge> edges(links.size());
  parallel_each(size_of(links), [&](Index link) {
    edges[link] = edge_between(vertices, links[link][0], links[link][1]);
  });
  return {vertices.count(), std::move(edges)};
}

Ground ground_of(const FlatSurface& flat, bool is_smooth) {
  const Cutting& cutting = flat.cutting;
  Ground ground = Ground::of(cutting.points, cutting.uncut_triangles(), is_smooth);
  ground.normals = rows_if_any(ground.normals, cutting.sources);
  ground.triangles = cutting.surface.triangles;
  return ground;
}

Outcome assemble_surface(const FlatSurface& flat, const std::vector<Link>& links, bool is_smooth,
                         Presentation presentation, const DeformationOptions& options,
                         const Progress& progress) {
  presentation.output_dimension = 2;
  const Samples vertices = Samples::from_points(flat.cutting.points);
  const Graph graph = graph_of(vertices, links);
  Components components(graph);
  std::vector<std::vector<Triangle>> triangles(components.members.size());
  const std::vector<Id>& place = components.place_of_node;
  for (const auto [a, b, c] : flat.cutting.surface.triangles) {
    triangles[components.component_of_node[a]].push_back({place[a], place[b], place[c]});
  }
  const Lists<Id> extents =
      members_by_label(ids_at(components.component_of_node, flat.vertex_of_extent));
  DeformationOptions in_plane = options;
  in_plane.output_dimension = 2;
  in_plane.neighbor_count = 0;
  const auto fit_one = [&](Id component, const Samples& own, const Graph& body,
                           const Progress& part) {
    if (triangles[component].empty() || options.solver == Solver::stepwise) {
      return flatten_by_springs(own, body, {}, in_plane, part);
    }
    const Span<const Id> members = components.members[component];
    Fit fit;
    fit.edges = membrane_edges(own.points(), triangles[component]);
    const Matrix map = rows_of(flat.charts.map, members);
    Pose pose = pose_of(flat, members[0], options.surface);
    if (options.surface.is_asked) {
      const bool has_extent = component < extents.size() && extents[component].size() > 0;
      pose.long_side = long_side_of(has_extent ? rows_of(flat.extent, extents[component]) : map);
    }
    fit.finish(body, posed(map, own.points(), triangles[component], pose));
    fit.converged = flat.charts.is_settled;
    fit.body = body;
    return fit;
  };
  Outcome outcome = assemble(vertices, fit_each(components, vertices, graph, fit_one, progress), {},
                             presentation);
  outcome.components = std::move(components.component_of_node);
  outcome.dimension = {};
  outcome.dimension.estimate = outcome.dimension.local = 2;
  outcome.is_flat_surface = true;
  outcome.verdict.overlap = flat.charts.overlap;
  outcome.heights.setZero(vertices.count());
  if (presentation.normalization.is_plain() && presentation.normalization.offset.size() == 3 &&
      options.solver == Solver::accelerated) {
    FlatGround& own = outcome.ground.emplace(
        FlatGround{ground_of(flat, is_smooth), outcome.coordinates, options.surface.keeps_height});
    own.ground.vertices = outcome.player.ends().start;
  }
  if (flat.charts.strain > options.surface.maximum_strain) {
    constexpr double per_mille = 1000;
    outcome.warnings.push_back(
        {Warning::Cause::uncut_strain, static_cast<Index>(per_mille * flat.charts.strain)});
  }
  return outcome;
}

void extend_over(Outcome& outcome, const FlatSurface& flat, Standing points, double unit,
                 const SurfaceOptions& options) {
  Extension extension(std::move(points.reduction));
  if (points.places.cols() == 3) {
    const Reduction& reduction = extension.reduction;
    extension.heights = unit * points.heights;
    extension.keeps_heights = options.keeps_height;
    extension.start_gap = unit * (points.places - reduction.extend(flat.cutting.points)) -
                          extension.heights.asDiagonal() *
                              reduction.extend(outcome.player.of_samples(0, true).normals);
  } else {
    outcome.heights.resize(0);
  }
  extend(outcome, std::move(extension), points.rows);
}

}  // namespace manifold
