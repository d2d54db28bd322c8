#include "output/geometry_output.h"

#include <vtkCellData.h>
#include <vtkFloatArray.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

#include "core/base/fixed_width.h"
#include "core/mesh/shape/distortion.h"
#include "output/cell_output.h"
#include "output/directions.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

/// Eigen copies a std::vector of indices, but not a map of it.
template <class Values>
auto rows_at(const Values& values, const std::vector<Id>& rows) {
  return values(as_column(rows), Eigen::indexing::all);
}

/// The chosen rows of a matrix or vector of `Width` columns, with NaN for `no_id`.
template <int Width, class Values>
vtkSmartPointer<vtkDoubleArray> gathered(const char* name, const Values& values,
                                         const std::vector<Id>& rows) {
  auto array = unset_array(name, Width, size_of(rows));
  double* const target = array->GetPointer(0);
  parallel_each(size_of(rows), [&](Index point) {
    Eigen::Map<Row<Width>>{target + Width* point} =
        rows[point] == no_id ? Row<Width>(Row<Width>::Constant(NAN))
                             : Row<Width>(values.data() + Width * Index{rows[point]});
  });
  return array;
}

/// first, first + 1 and so on, then `extras`.
template <class Value, class Extra = Value>
std::vector<Value> run_then(Index first, Index count, const std::vector<Extra>& extras) {
  std::vector<Value> values(count);
  std::iota(values.begin(), values.end(), static_cast<Value>(first));
  values.insert(values.end(), extras.begin(), extras.end());
  return values;
}

/// What a surface adds to the geometry. It describes the result, whichever frame is shown.
class SurfaceFigures {
 public:
  SurfaceFigures(const RankInput& samples, const Solution& solution) : samples_(samples) {
    Lists<Id> polygons = samples.mesh.cells.polygons;
    if (polygons.size() == 0) {
      return;
    }
    const Outcome& embedding = *solution.placed;
    const std::vector<Id>& cut = embedding.seam.corners;
    for (Index corner = 0; corner < size_of(polygons.items); ++corner) {
      polygons.items[corner] = cut.empty()
                                   ? polygons.items[corner] + static_cast<Id>(solution.first_row)
                                   : cut[solution.first_corner + corner];
    }
    const Matrix result = embedding.player.end();
    distortion_ = polygon_distortion(polygons, embedding.player.start(), result);
    if (embedding.is_flat_surface) {
      // One scale for both axes keeps a texture's squares square.
      map_ = result.leftCols(2);
      for (auto axis : map_.colwise()) {
        axis.array() -= axis.minCoeff<Eigen::PropagateNumbers>();
      }
      map_ /=
          std::max(map_.maxCoeff<Eigen::PropagateNumbers>(), std::numeric_limits<double>::min());
    }
  }

  /// A cell of several polygons gets their mean area ratio and largest angle; others get NaN.
  [[nodiscard]] Arrays cell_arrays(std::size_t leaf) const {
    if (distortion_.area.size() == 0) {
      return {};
    }
    const LeafCells& mesh = samples_.mesh;
    const Index cells = samples_.leaves[leaf].data_set()->GetNumberOfCells();
    Eigen::ArrayXd area = Eigen::ArrayXd::Zero(cells);
    Eigen::ArrayXd parts = area;
    Vector angle = Vector::Constant(cells, NAN);
    for (Index polygon = mesh.polygon_starts[leaf]; polygon < mesh.polygon_starts[leaf + 1];
         ++polygon) {
      const vtkIdType cell = mesh.cell_of_polygon[polygon];
      if (std::isfinite(distortion_.area[polygon])) {
        area[cell] += distortion_.area[polygon];
        ++parts[cell];
      }
      angle[cell] = std::fmax(angle[cell], distortion_.angle[polygon]);
    }
    return {to_array("AreaDistortion", (area / parts).matrix()),
            to_array("AngleDistortion", angle)};
  }

  void add_texture_coordinates(vtkPointData* point_data, const std::vector<Id>& rows) const {
    if (map_.size() > 0) {
      const auto coordinates = to_array<vtkFloatArray>("MapCoordinates", rows_at(map_, rows));
      add_result(point_data, coordinates);
      point_data->SetActiveTCoords(coordinates->GetName());
    }
  }

 private:
  const RankInput& samples_;
  Distortion distortion_;
  Matrix map_;
};

/// `samples` is the row in `embedding` of the sample that each point shows.
void add_labels(vtkPointData* point_data, const Outcome& embedding,
                const Eigen::ArrayX<Index>& samples) {
  add_result(point_data, to_array<vtkIntArray>(array_name::component,
                                               as_column(embedding.components)(samples)));
  add_result(point_data, to_array<vtkUnsignedCharArray>(array_name::outlier,
                                                        as_column(embedding.outliers)(samples)));
  if (embedding.local_dimensions.size() > 0) {
    add_result(point_data,
               to_array(array_name::local_dimension, embedding.local_dimensions(samples)));
  }
  if (!embedding.clusters.empty()) {
    add_result(point_data,
               to_array<vtkIntArray>(array_name::cluster, as_column(embedding.clusters)(samples)));
  }
}

/// A seam copy is no row, and has its place from the `last` frame.
Array axis_values(const Outcome& embedding, const Matrix& last, Index axis,
                  const std::vector<Id>& rows) {
  const Matrix& coordinates = embedding.coordinates;
  const auto value = [&](Index point) {
    const Index row = rows[point];
    return row < coordinates.rows() ? coordinates(row, axis)
           : axis < 3               ? last(row, axis) - embedding.origin[axis]
                                    : 0;
  };
  return to_array(array_name::principal_axis(axis), Vector::NullaryExpr(size_of(rows), value));
}

Array seam_marks(const Seam& seam, const std::vector<Id>& rows) {
  Eigen::VectorX<std::uint8_t> marks = Eigen::VectorX<std::uint8_t>::Zero(size_of(rows));
  if (!seam.is_on.empty()) {
    marks = rows_at(as_column(seam.is_on), rows);
  }
  return to_array<vtkUnsignedCharArray>("OnSeam", marks);
}

/// Filters join the points that have the same global id, which would sew a seam shut.
void renew_global_ids(vtkPointData* point_data, const Seam& seam, const std::vector<Id>& rows,
                      vtkIdType free_id) {
  if (!point_data->GetGlobalIds() || seam.new_vertices.empty()) {
    return;
  }
  vtkNew<vtkIdTypeArray> ids;
  ids->DeepCopy(point_data->GetGlobalIds());
  ids->SetName(point_data->GetGlobalIds()->GetName());
  for (vtkIdType point = 0; point < size_of(rows); ++point) {
    if (const Id vertex = seam.new_vertices[rows[point]]; vertex != no_id) {
      ids->SetValue(point, free_id + vertex);
    }
  }
  point_data->SetGlobalIds(ids);
}

vtkSmartPointer<vtkPolyData> lines_of(const std::vector<NeighborEdge>& edges) {
  vtkNew<vtkCellArray> lines;
  lines->AllocateExact(size_of(edges), 2 * size_of(edges));
  Vector degrees(size_of(edges));
  for (Index edge = 0; edge < size_of(edges); ++edge) {
    lines->InsertNextCell({edges[edge].ends[0], edges[edge].ends[1]});
    degrees[edge] = edges[edge].degree;
  }
  auto graph = vtkSmartPointer<vtkPolyData>::New();
  graph->SetLines(lines);
  graph->GetCellData()->AddArray(to_array<vtkFloatArray>("NeighborDegree", degrees));
  graph->GetCellData()->AddArray(
      to_array<vtkUnsignedCharArray>("Dropped", (degrees.array() == 0).matrix()));
  return graph;
}

}  // namespace

void Geometry::add_part(vtkSmartPointer<vtkPointSet> data, std::vector<Id> rows) {
  std::vector<Id> samples(rows.size());
  parallel_each(size_of(rows),
                [&](Index point) { samples[point] = embedding_->player.sample_of(rows[point]); });
  parts_.push_back({std::move(data), std::move(rows), std::move(samples)});
}

Geometry Geometry::with_cells(const RankInput& samples, const Solution& solution,
                              const Settings& settings) {
  Geometry geometry;
  const Outcome& embedding = *(geometry.embedding_ = solution.placed);
  const SurfaceFigures surface(samples, solution);
  const bool has_tables = !samples.leaves.empty() && !samples.leaves.front().data_set();
  const Matrix result = embedding.seam.copied_rows.empty() ? Matrix() : embedding.player.end();
  const Matrix start = has_tables ? embedding.player.start() : Matrix();
  for (std::size_t index = 0; index < samples.leaves.size(); ++index) {
    const Leaf& leaf = samples.leaves[index];
    const Shell shell =
        make_shell(samples, index, solution, surface.cell_arrays(index), settings.cuts_cells);
    geometry.add_part(
        shell.data, run_then<Id>(solution.first_row + leaf.first_row, leaf.rows, shell.copy_rows));
    const Part& part = geometry.parts_.back();
    vtkPointData* point_data = part.data->GetPointData();
    add_result(point_data,
               has_tables
                   ? Array(to_array(array_name::original_position, rows_at(start, part.rows)))
                   : renamed(coordinates_of(leaf.data_set()), array_name::original_position));
    const auto points = run_then<vtkIdType>(0, leaf.rows, shell.copied_points);
    if (!shell.copied_points.empty()) {
      pick_rows(point_data, points);
    }
    renew_global_ids(point_data, embedding.seam, part.rows, samples.free_global_id);
    const Eigen::ArrayX<Index> local = as_column(points).array().cast<Index>() + leaf.first_row;
    add_result(point_data, to_array<vtkIdTypeArray>(array_name::sample_id,
                                                    as_column(samples.numbering.ids)(local)));
    add_labels(point_data, embedding, local + solution.first_row);
    surface.add_texture_coordinates(point_data, part.rows);
    for (Index axis = 0; axis < embedding.coordinates.cols(); ++axis) {
      add_result(point_data, axis_values(embedding, result, axis, part.rows));
    }
    if (embedding.heights.size() > 0) {
      add_result(point_data,
                 to_array(array_name::height, embedding.heights(local + solution.first_row)));
    }
    if (embedding.is_flat_surface && !samples.mesh.cells.empty()) {
      add_result(point_data, seam_marks(embedding.seam, part.rows));
    }
    if (settings.turns_directions && samples.is_spatial && !geometry.turning_ &&
        has_directions(part.data)) {
      geometry.turning_.emplace(solution.fitted->player, solution.fitted->neighbor_edges());
      geometry.start_ = embedding.player.start();
    }
  }
  return geometry;
}

Geometry Geometry::with_graph(const Solution& solution, vtkTable* table) {
  Geometry geometry;
  const Outcome& embedding = *(geometry.embedding_ = solution.fitted);
  if (ranks::own() > 0) {
    return geometry;
  }
  const std::vector<Id>& copied = embedding.seam.copied_rows;
  const auto samples = run_then<Index>(0, embedding.coordinates.rows(), copied);
  geometry.add_part(lines_of(embedding.neighbor_edges()), all_ids(size_of(samples)));
  vtkPointData* point_data = geometry.parts_.back().data->GetPointData();
  const Eigen::VectorX<vtkIdType> ids = as_column(solution.fitted_ids)(as_column(samples));
  if (solution.is_subset) {
    point_data->AddArray(to_array<vtkIdTypeArray>(array_name::sample_id, ids));
    add_labels(point_data, embedding, as_column(samples));
  } else {
    point_data->ShallowCopy(table->GetRowData());
    point_data->RemoveArray(array_name::strain);
    pick_rows(point_data, {ids.begin(), ids.end()});
  }
  if (!point_data->HasArray(array_name::original_position)) {
    point_data->AddArray(to_array(array_name::original_position, embedding.player.start()));
  }
  return geometry;
}

std::vector<DataObject> Geometry::at(double time) const {
  std::vector<DataObject> shown;
  if (parts_.empty()) {
    return shown;
  }
  const Player& player = embedding_->player;
  const Frame frame = player.of_samples(time);
  const bool has_turned = turning_ && time > 0;
  const Matrix overlaps =
      has_turned ? player.carry(turning_->rotations(frame.positions)) : Matrix();
  const Matrix positions = player.positions(frame, time);
  for (const Part& part : parts_) {
    const auto data = vtk::TakeSmartPointer(part.data->NewInstance());
    data->ShallowCopy(part.data);
    set_points(data, gathered<3>("Points", positions, part.rows));
    if (has_turned) {
      turn_directions(data, rows_of(start_, part.rows), rows_of(overlaps, part.rows));
    }
    add_result(data->GetPointData(),
               gathered<3>(array_name::deforming_field, frame.field, part.samples));
    add_result(data->GetPointData(), gathered<1>(array_name::strain, frame.strain, part.samples));
    shown.emplace_back(data);
  }
  return shown;
}

}  // namespace manifold::support
