#include "core/api/scans.h"

#include <utility>

#include "core/mesh/prepare.h"
#include "core/mesh/scan/delaunay.h"
#include "core/mesh/scan/holes.h"
#include "core/mesh/scan/refit.h"
#include "core/mesh/scan/relief.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/guide.h"
#include "core/mesh/shape/facing.h"

namespace manifold {
namespace {

// The scan's triangles, over the vertices that they use. Its points are the samples.
Mesh mesh_of(const Scan& scan, Matrix& vertices) {
  const Level& level = scan.level;
  const ScanVertices spread =
      spread_vertices(scan.graph, level.places(), level.masses,
                      level.neighbors.distances.rightCols<1>(), scan.least_spacing);
  Mesh mesh;
  mesh.triangles = triangulate_scan(spread);
  std::vector<Id> names(spread.points.rows(), no_id);
  for (Triangle& triangle : mesh.triangles) {
    for (Id& corner : triangle) {
      if (names[corner] == no_id) {
        names[corner] = static_cast<Id>(mesh.row_of_vertex.size());
        mesh.row_of_vertex.push_back(corner);
      }
      corner = names[corner];
    }
  }
  vertices = rows_of(spread.points, mesh.row_of_vertex);
  fill_small_holes(vertices, mesh.triangles);
  for (const Id node : level.node_of_sample) {
    mesh.vertex_of_point.push_back(node == no_id ? no_id : names[spread.vertex_of_node[node]]);
  }
  if (level.radius > 0 && !mesh.triangles.empty()) {
    refit(scan.places, mesh.vertex_of_point, vertices, mesh.triangles);
  }
  mesh.origins.resize(mesh.triangles.size(), {no_id, {}});
  return mesh;
}

// Along the underside, every survey of a tube gets the same seam.
void prefer_underside(Cutting& uncut) {
  constexpr double preference = 0.9;
  show_side(uncut, false, false);
  const Matrix normals = Ground::of(uncut.points, uncut.surface.triangles, true).normals;
  const Vector rises = normals.topRows(uncut.prices.size()) * upward();
  uncut.prices += preference * rises / std::max(rises.cwiseAbs().maxCoeff(), tie_margin);
}

}  // namespace

std::optional<FlatScan> flatten_scan(const Scan& scan, bool may_cut,
                                     const DeformationOptions& options, const Progress& progress) {
  progress.report("Triangulating the samples", 0);
  Matrix vertices;
  Mesh mesh = mesh_of(scan, vertices);
  const Index placed = size_of(mesh.vertex_of_point) -
                       std::count(mesh.vertex_of_point.begin(), mesh.vertex_of_point.end(), no_id);
  constexpr double least_placed = 0.8;
  if (static_cast<double>(placed) < least_placed * scan.level.masses.sum() ||
      mesh.triangles.empty()) {
    return {};
  }
  Cutting cutting(vertices, mesh);
  const bool must_be_cut = needs_seam(cutting);
  if (must_be_cut && !may_cut) {
    return {};
  }
  if (options.surface.smoothing_length > 0 && vertices.cols() == 3) {
    vertices =
        without_relief(vertices, mesh.triangles, options.surface.smoothing_length / scan.unit);
    cutting = {vertices, mesh};
  }
  const Vector values = highest_by_label(scan.guide, mesh.vertex_of_point, vertices.rows());
  cutting.prices = seam_prices(values, vertices.rows());
  if (values.size() == 0 && vertices.cols() == 3) {
    prefer_underside(cutting);
  }
  const CutGuide guide{
      thinned_guide({mesh.triangles, vertices.rows()}, values), false, nullptr,
      rows_if_any(scan.reference, first_rows(mesh.vertex_of_point, vertices.rows()))};
  FlatSurface flat = cut_and_flatten(std::move(cutting), guide, options, progress.part(0.2, 1));
  Ground uncut = Ground::of(std::move(vertices), flat.cutting.uncut_triangles(), true);
  return FlatScan{std::move(flat), std::move(uncut), std::move(mesh.vertex_of_point), must_be_cut};
}

Outcome assemble_scan(const FlatScan& scan, const Footing& footing, const Matrix& places,
                      Index rows, Presentation presentation, const DeformationOptions& options) {
  const Cutting& cutting = scan.flat.cutting;
  Mesh mesh;
  mesh.triangles = cutting.surface.triangles;
  mesh.origins = cutting.origins;
  Reduction reduction = footing.reduction(mesh.triangles);
  const std::vector<Id> nearest(reduction.nearest.begin(), reduction.nearest.begin() + rows);
  presentation.reference =
      rows_if_any(presentation.reference, first_rows(nearest, cutting.points.rows()));
  Outcome outcome =
      assemble_surface(scan.flat, mesh.links(cutting.points), true, presentation, options);
  outcome.dimension.estimate = scan.must_be_cut ? 3 : 2;
  extend_over(outcome, scan.flat, {std::move(reduction), places, footing.heights, rows},
              presentation.normalization.unit, options.surface);
  return outcome;
}

}  // namespace manifold
