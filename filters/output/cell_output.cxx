#include "output/cell_output.h"

#include <vtkCellData.h>
#include <vtkDataObjectTypes.h>
#include <vtkImageData.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>

#include <map>
#include <numeric>

#include "arrays/wide_columns.h"

namespace manifold::support {
namespace {

vtkSmartPointer<vtkPointSet> new_point_set(int type) {
  return vtk::TakeSmartPointer(vtkPointSet::SafeDownCast(vtkDataObjectTypes::NewDataObject(type)));
}

/// Normals describe the shape before it was deformed.
void drop_normals(vtkDataSetAttributes* attributes) {
  attributes->SetNormals(nullptr);
  attributes->RemoveArray("Normals");
}

/// ParaView would scan them at every frame.
void drop_wide_arrays(vtkFieldData* arrays) {
  for (int index = arrays->GetNumberOfArrays() - 1; index >= 0; --index) {
    if (is_wide(arrays->GetAbstractArray(index))) {
      arrays->RemoveArray(index);
    }
  }
}

void add_vertices(vtkPointSet* data, Index count) {
  std::vector<vtkIdType> ids(count + 1);
  std::iota(ids.begin(), ids.end(), 0);
  vtkNew<vtkCellArray> vertices;
  vertices->SetData(to_array<vtkIntArray>("", as_column(ids)),
                    to_array<vtkIntArray>("", as_column(ids).head(count)));
  if (auto* grid = vtkUnstructuredGrid::SafeDownCast(data)) {
    grid->SetCells(VTK_VERTEX, vertices);
  } else if (auto* cloud = vtkPolyData::SafeDownCast(data)) {
    cloud->SetVerts(vertices);
  }
  data->GetCellData()->Initialize();
}

void share_cells(vtkDataSet* source, vtkPointSet* target) {
  auto* grid = vtkStructuredGrid::SafeDownCast(target);
  if (auto* image = vtkImageData::SafeDownCast(source)) {
    grid->SetExtent(image->GetExtent());
  } else if (auto* lattice = vtkRectilinearGrid::SafeDownCast(source)) {
    grid->SetExtent(lattice->GetExtent());
  } else {
    target->CopyStructure(source);
  }
}

/// Whether the cells can go as they are into a data set of the given type, and be bent there.
bool can_share_cells(vtkDataSet* source, int type) {
  if (type != VTK_UNSTRUCTURED_GRID) {
    return true;
  }
  auto* grid = vtkUnstructuredGrid::SafeDownCast(source);
  const vtkIdType count = grid ? grid->GetNumberOfCells() : 0;
  for (vtkIdType cell = 0; cell < count; ++cell) {
    const int cell_type = grid->GetCellType(cell);
    if (cell_type == VTK_PIXEL || cell_type == VTK_VOXEL) {
      return false;
    }
  }
  return count > 0;
}

/// Where to find the corners that a seam moves in one leaf.
struct LeafSeam {
  const LeafCells& mesh;
  std::size_t leaf_index;
  const Solution& solution;
};

/// Steps through a leaf's polygons or solids along with its cells.
class CornerCursor {
 public:
  CornerCursor() = default;
  CornerCursor(const LeafSeam& seam, bool of_solids) {
    const LeafCells& mesh = seam.mesh;
    const Solution& solution = seam.solution;
    const std::vector<Id>& moved =
        of_solids ? solution.placed->seam.solid_corners : solution.placed->seam.corners;
    const std::vector<Index>& starts = of_solids ? mesh.solid_starts : mesh.polygon_starts;
    lists = of_solids ? &mesh.cells.solids : &mesh.cells.polygons;
    cells_ = of_solids ? &mesh.cell_of_solid : &mesh.cell_of_polygon;
    rows_ = solution.placed->coordinates.rows();
    if (!moved.empty()) {
      moved_ = moved.data() + (of_solids ? solution.first_solid_corner : solution.first_corner);
      first = end = starts[seam.leaf_index];
      last_ = starts[seam.leaf_index + 1];
    }
  }

  /// Goes on to the lists of a later cell, and returns whether a corner of theirs moves.
  bool reach(vtkIdType cell) {
    bool is_cut = false;
    for (first = end; end < last_ && (*cells_)[end] == cell; ++end) {
      for (Index corner = lists->starts[end]; corner < lists->starts[end + 1]; ++corner) {
        is_cut = is_cut || copy_at(corner) != no_id;
      }
    }
    return is_cut;
  }

  /// The row of a corner's copy in a frame, or `no_id` if the corner keeps its point.
  [[nodiscard]] Index copy_at(Index corner) const {
    return moved_[corner] < rows_ ? no_id : moved_[corner];
  }

  const Lists<Id>* lists = nullptr;
  Index first = 0;
  Index end = 0;

 private:
  const std::vector<vtkIdType>* cells_ = nullptr;
  const Id* moved_ = nullptr;
  Index rows_ = 0;
  Index last_ = 0;
};

/// Writes a leaf's cells anew, with the corners on a seam moved to their copies.
class CellWriter {
 public:
  /// `seam` may be null.
  CellWriter(const Leaf& leaf, const LeafSeam* seam, Shell& shell) : leaf_(leaf), shell_(shell) {
    if (seam) {
      polygons_ = {*seam, false};
      solids_ = {*seam, true};
    }
  }

  /// Returns the source of each written cell.
  std::vector<vtkIdType> write() {
    const vtkIdType count = leaf_.data_set()->GetNumberOfCells();
    surface_ ? surface_->Allocate(count) : grid_->Allocate(count);
    for (vtkIdType cell = 0; cell < count; ++cell) {
      if (polygons_.reach(cell)) {
        write_polygons(cell);
      } else {
        write_whole(cell, solids_.reach(cell));
      }
    }
    return sources_;
  }

  void blank_cut_cells() {
    // The flags may be shared with the input.
    vtkNew<vtkUnsignedCharArray> flags;
    flags->DeepCopy(shell_.data->AllocateCellGhostArray());
    flags->SetName(vtkDataSetAttributes::GhostArrayName());
    for (vtkIdType cell = 0; cell < flags->GetNumberOfValues(); ++cell) {
      if (polygons_.reach(cell) || solids_.reach(cell)) {
        *flags->GetPointer(cell) |= vtkDataSetAttributes::HIDDENCELL;
      }
    }
    shell_.data->GetCellData()->AddArray(flags);
  }

 private:
  vtkIdType point_at(const CornerCursor& cursor, Index corner) {
    const vtkIdType point = cursor.lists->items[corner] - leaf_.first_row;
    const Index copy = cursor.copy_at(corner);
    if (copy == no_id) {
      return point;
    }
    const auto [place, is_new] =
        copies_.emplace(std::pair(copy, point), leaf_.rows + size_of(copies_));
    if (is_new) {
      shell_.copied_points.push_back(point);
      shell_.copy_rows.push_back(copy);
    }
    return place->second;
  }

  /// A polyhedron's ids are the number of faces, and then each one's size and corners.
  void move_solid_corners(bool is_polyhedron) {
    std::map<vtkIdType, vtkIdType> moved;
    const Lists<Id>& lists = *solids_.lists;
    for (Index corner = lists.starts[solids_.first]; corner < lists.starts[solids_.end]; ++corner) {
      moved.emplace(lists.items[corner] - leaf_.first_row, point_at(solids_, corner));
    }
    vtkIdType* size = is_polyhedron ? ids_->begin() + 1 : nullptr;
    for (vtkIdType* id = is_polyhedron ? size : ids_->begin(); id != ids_->end(); ++id) {
      if (id == size) {
        size += *id + 1;
      } else if (const auto found = moved.find(*id); found != moved.end()) {
        *id = found->second;
      }
    }
  }

  /// A seam may run through a strip or a curved cell, which then falls into its triangles.
  void write_polygons(vtkIdType cell) {
    const std::vector<Index>& starts = polygons_.lists->starts;
    const int type = leaf_.data_set()->GetCellType(cell);
    // A strip stays one, since vtkPolyData keeps its cells sorted by kind.
    const bool keeps_type = type == VTK_POLYGON || type == VTK_TRIANGLE_STRIP;
    for (Index polygon = polygons_.first; polygon < polygons_.end; ++polygon) {
      ids_->Reset();
      for (Index corner = starts[polygon]; corner < starts[polygon + 1]; ++corner) {
        ids_->InsertNextId(point_at(polygons_, corner));
      }
      insert(keeps_type ? type : ids_->GetNumberOfIds() == 3 ? VTK_TRIANGLE : VTK_QUAD, cell);
    }
  }

  void write_whole(vtkIdType cell, bool is_cut_solid) {
    const int type = leaf_.data_set()->GetCellType(cell);
    if (type == VTK_EMPTY_CELL) {
      return;
    }
    auto* grid = vtkUnstructuredGrid::SafeDownCast(leaf_.data);
    grid ? grid->GetFaceStream(cell, ids_) : leaf_.data_set()->GetCellPoints(cell, ids_);
    if (is_cut_solid) {
      move_solid_corners(grid && type == VTK_POLYHEDRON);
    }
    insert(free_from_axes(type, ids_->begin()), cell);
  }

  void insert(int type, vtkIdType source) {
    surface_ ? surface_->InsertNextCell(type, ids_) : grid_->InsertNextCell(type, ids_);
    sources_.push_back(source);
  }

  const Leaf& leaf_;
  Shell& shell_;
  vtkPolyData* surface_ = vtkPolyData::SafeDownCast(shell_.data);
  vtkUnstructuredGrid* grid_ = vtkUnstructuredGrid::SafeDownCast(shell_.data);
  CornerCursor polygons_;
  CornerCursor solids_;
  std::map<std::pair<Index, vtkIdType>, vtkIdType> copies_;
  std::vector<vtkIdType> sources_;
  vtkNew<vtkIdList> ids_;
};

Shell shell_of(const Leaf& leaf, const LeafSeam* seam, const Arrays& cell_results,
               bool unstructure) {
  vtkDataSet* source = leaf.data_set();
  int type = deformed_type(leaf.data);
  type = unstructure && type == VTK_STRUCTURED_GRID ? VTK_UNSTRUCTURED_GRID : type;
  Shell shell;
  shell.data = new_point_set(type);
  shell.data->GetPointData()->ShallowCopy(leaf.attributes());
  if (source) {
    shell.data->GetFieldData()->ShallowCopy(source->GetFieldData());
    drop_normals(shell.data->GetPointData());
  } else {
    drop_wide_arrays(shell.data->GetPointData());
  }
  if (!source || source->GetNumberOfCells() == 0) {
    add_vertices(shell.data, leaf.rows);
    return shell;
  }
  vtkCellData* cell_data = shell.data->GetCellData();
  cell_data->ShallowCopy(source->GetCellData());
  drop_normals(cell_data);
  for (const Array& array : cell_results) {
    add_result(cell_data, array);
  }
  if (seam && type == VTK_STRUCTURED_GRID) {
    share_cells(source, shell.data);
    CellWriter(leaf, seam, shell).blank_cut_cells();
  } else if (!seam && can_share_cells(source, type)) {
    share_cells(source, shell.data);
  } else {
    const std::vector<vtkIdType> sources = CellWriter(leaf, seam, shell).write();
    pick_rows(cell_data, sources);
    // The triangles of one cell cannot all have its global id.
    if (std::adjacent_find(sources.begin(), sources.end()) != sources.end()) {
      cell_data->SetActiveAttribute(-1, vtkDataSetAttributes::GLOBALIDS);
    }
  }
  return shell;
}

}  // namespace

int deformed_type(vtkDataObject* data) {
  if (data->IsA("vtkImageData") || data->IsA("vtkRectilinearGrid") ||
      data->IsA("vtkStructuredGrid")) {
    return VTK_STRUCTURED_GRID;
  }
  const bool is_grid =
      data->IsA("vtkUnstructuredGridBase") || data->IsA("vtkExplicitStructuredGrid");
  return is_grid ? VTK_UNSTRUCTURED_GRID : VTK_POLY_DATA;
}

Shell make_shell(const RankInput& samples, std::size_t leaf_index, const Solution& solution,
                 const Arrays& cell_results, bool unstructure) {
  const LeafSeam seam{samples.mesh, leaf_index, solution};
  const bool has_seam = !solution.placed->seam.copied_rows.empty();
  const Leaf& leaf = samples.leaves[leaf_index];
  // The blocks of a composite are free to change their type.
  return shell_of(leaf, has_seam ? &seam : nullptr, cell_results,
                  unstructure || (has_seam && leaf.flat_index > 0));
}

vtkSmartPointer<vtkPointSet> uncut_shell(const Leaf& leaf) {
  return shell_of(leaf, nullptr, {}, false).data;
}

void pick_rows(vtkDataSetAttributes* attributes, const std::vector<vtkIdType>& rows) {
  vtkNew<vtkDataSetAttributes> picked;
  for (int index = 0; index < attributes->GetNumberOfArrays(); ++index) {
    const int place = picked->AddArray(pick_rows(attributes->GetAbstractArray(index), rows));
    if (const int role = attributes->IsArrayAnAttribute(index); role >= 0) {
      picked->SetActiveAttribute(place, role);
    }
  }
  attributes->ShallowCopy(picked);
}

}  // namespace manifold::support
