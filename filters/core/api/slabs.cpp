#include "core/api/slabs.h"

#include <utility>

#include "core/api/scans.h"
#include "core/mesh/scan/torn_cells.h"
#include "core/mesh/shape/topology.h"
#include "core/methods/solid/chords.h"
#include "core/methods/springs/attempts.h"

namespace manifold {
namespace {

// For each vertex of the solid, one of the middle surface in its own layer: that of a chord from
// one of its triangles, or else the nearest of those that the other corners of a cell have.
std::vector<Id> starts_of(const Matrix& vertices, const Mesh& mesh,
                          const std::vector<Triangle>& skin, const Chords& chords,
                          const FlatScan& scan) {
  const std::vector<Id>& vertex_of_chord = scan.vertex_of_sample;
  const Matrix& middle = scan.uncut.vertices;
  std::vector<Id> starts(vertices.rows(), no_id);
  Vector distances = Vector::Constant(vertices.rows(), INFINITY);
  std::vector<Id> reached;
  for (Index chord = 0; chord < chords.middles.rows(); ++chord) {
    for (const Id corner : skin[chords.triangles[chord]]) {
      const double distance = (vertices.row(corner) - chords.middles.row(chord)).norm();
      if (vertex_of_chord[chord] != no_id && distance < distances[corner]) {
        if (starts[corner] == no_id) {
          reached.push_back(corner);
        }
        distances[corner] = distance;
        starts[corner] = vertex_of_chord[chord];
      }
    }
  }
  const Index triangles = size_of(mesh.triangles);
  const Index count = triangles + mesh.braced.size();
  const auto corners_of = [&](Id cell) {
    return cell < triangles
               ? Span<const Id>{mesh.triangles[cell].data(), mesh.triangles[cell].data() + 3}
               : mesh.braced[cell - triangles];
  };
  const Lists<Id> cells_at = triangles_by_vertex(vertices.rows(), count, corners_of);
  std::vector<bool> is_done(count);
  const auto spread_over = [&](Span<const Id> corners) {
    for (const Id corner : corners) {
      if (starts[corner] != no_id) {
        continue;
      }
      reached.push_back(corner);
      for (const Id other : corners) {
        if (const Id start = starts[other]; start != no_id) {
          const double distance = (position(vertices, corner) - position(middle, start)).norm();
          if (distance < distances[corner]) {
            distances[corner] = distance;
            starts[corner] = start;
          }
        }
      }
    }
  };
  for (Index next = 0; next < size_of(reached); ++next) {
    for (const Id cell : cells_at[reached[next]]) {
      if (!is_done[cell]) {
        is_done[cell] = true;
        spread_over(corners_of(cell));
      }
    }
  }
  return starts;
}

// The middle of a bar is no wider than the bar is thick.
bool is_wide(const FlatSurface& middle, double volume) {
  double area = 0;
  double outline = 0;
  for (const Piece& part : middle.cutting.parts()) {
    const Topology& topology = part.topology;
    area += topology.area;
    outline += topology.loops[topology.outline].length;
  }
  return 2 * area / outline > volume / area;
}

std::optional<FlatScan> flatten_middle(const Chords& chords, Vector guide, Matrix reference,
                                       double unit, bool may_cut, const DeformationOptions& options,
                                       const Progress& progress) {
  // The least spacing of the vertices, in thicknesses. Finer detail belongs to the faces, not to
  // the middle surface.
  constexpr double finest = 0.45;
  const Samples middles = Samples::from_points(chords.middles);
  const LocalGeometry geometry = measure_local_geometry(middles, progress.part(0, 0.2));
  if (geometry.thin_dimension != 2) {
    return {};
  }
  std::optional<FlatScan> scan =
      flatten_scan({chords.middles, *geometry.level, graph_with(geometry, 0).graph,
                    std::move(guide), std::move(reference), unit, finest * chords.thickness},
                   may_cut, options, progress.part(0.2, 1));
  return scan && is_wide(scan->flat, chords.volume) ? std::move(scan) : std::nullopt;
}

}  // namespace

std::optional<Outcome> flatten_slab(const Input& input, const Matrix& points, const Mesh& mesh,
                                    const std::vector<Triangle>& skin, Presentation presentation,
                                    DeformationOptions options, const Progress& progress) {
  progress.report("Finding the middle surface", 0);
  const Matrix vertices = rows_of(points, mesh.row_of_vertex);
  // A closed skin must be more evenly thick than a solid, because it can also be flattened as a
  // surface.
  const double least_even = mesh.is_solid ? 0.35 : 0.6;
  const Chords chords = find_chords(vertices, skin, least_even);
  if (chords.triangles.empty()) {
    return {};
  }
  const Vector marks = highest_by_label(input.seam_guide, mesh.vertex_of_point, vertices.rows());
  Vector guide(marks.size() > 0 ? chords.middles.rows() : 0);
  for (Index chord = 0; chord < guide.size(); ++chord) {
    guide[chord] = marks(skin[chords.triangles[chord]]).maxCoeff<Eigen::PropagateNumbers>();
  }
  std::vector<Id> rows(chords.triangles.size());
  std::transform(chords.triangles.begin(), chords.triangles.end(), rows.begin(),
                 [&](Id triangle) { return mesh.row_of_vertex[skin[triangle][0]]; });
  const int asked = options.output_dimension;
  // Unless the user asked for a flat sheet, a closed skin counts as one only if its middle surface
  // lies flat with little strain.
  const bool is_sure = options.surface.is_asked || mesh.is_solid;
  constexpr double plain_strain = 0.05;
  std::optional<FlatScan> scan = flatten_middle(
      chords, std::move(guide), rows_if_any(input.reference, rows), presentation.normalization.unit,
      is_sure && (asked == 2 || marks.size() > 0), options, progress.part(0.1, 0.9));
  if (!scan || !(is_sure || scan->flat.charts.strain < plain_strain)) {
    return {};
  }

  const std::vector<Id> of_vertex = starts_of(vertices, mesh, skin, chords, *scan);
  std::vector<Id> starts = mesh.vertex_of_point;
  for (Id& start : starts) {
    start = start == no_id ? no_id : of_vertex[start];
  }
  Footing footing = find_footing(scan->uncut, points, std::move(starts));
  // Beyond this, a good part of the solid is a block. The triangles end short of the rim.
  const double farthest = 2 * (chords.thickness + scan->uncut.usual_side());
  const auto distance = [&](Id vertex) { return footing.distances[mesh.row_of_vertex[vertex]]; };
  if (sampled_quantile(vertices.rows(), 0.9, distance) > farthest) {
    return {};
  }
  FlatSurface& flat = scan->flat;
  Seam seam =
      flat.cutting.points.rows() > scan->uncut.vertices.rows() || flat.cutting.parts().size() > 1
          ? mend_torn_cells(input.cells, points, ground_of(flat, true), flat.charts.map, footing)
          : Seam();
  const Reduction reduction = footing.reduction(flat.cutting.surface.triangles);
  flat.extent = rows_of(reduction.extend(flat.charts.map), mesh.row_of_vertex);
  flat.vertex_of_extent = ids_at(reduction.nearest, mesh.row_of_vertex);
  Matrix places(footing.heights.size(), 3);
  places << points, rows_of(points, seam.copied_rows);
  presentation.reference = input.reference;
  options.surface.keeps_height = options.surface.keeps_height || asked != 2;
  Outcome outcome = assemble_scan(*scan, footing, places, points.rows(), presentation, options);
  outcome.seam = std::move(seam);
  for (Index row = 0; row < points.rows(); ++row) {
    outcome.outliers[row] = footing.distances[row] > farthest ? 1 : 0;
  }
  outcome.dimension.local = outcome.dimension.estimate = 3;
  if (asked != 2) {
    outcome.coordinates = leading_columns(outcome.coordinates, std::max(asked, 3));
    outcome.coordinates.col(2) = outcome.heights;
    const Vector variances =
        outcome.coordinates(mesh.row_of_vertex, Eigen::indexing::all).colwise().squaredNorm();
    outcome.variance_ratios = variances / variances.sum();
    outcome.ground.reset();
  }
  return outcome;
}

}  // namespace manifold
