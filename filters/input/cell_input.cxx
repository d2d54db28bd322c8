#include "input/cell_input.h"

#include <vtkCellData.h>
#include <vtkCellType.h>
#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include "arrays/arrays.h"
#include "core/base/errors.h"

namespace manifold::support {
namespace {

/// The nodes of a triquadratic hexahedron. A larger curved cell is divided, so that its links stay
/// short and it can bend.
constexpr vtkIdType largest_whole_solid = 27;

class CellReader {
 public:
  CellReader(const Leaf& leaf, LeafCells& result)
      : data_set_(leaf.data_set()), first_row_(leaf.first_row), result_(result) {}

  void read(vtkIdType cell) {
    const int type = data_set_->GetCellType(cell);
    if (type == VTK_EMPTY_CELL || type == VTK_VERTEX || type == VTK_POLY_VERTEX) {
      return;
    }
    cell_ = cell;
    data_set_->GetCellPoints(cell, ids_);
    generic_->SetCellType(type);
    const int dimension = generic_->GetCellDimension();
    const bool is_linear = generic_->IsLinear() != 0;
    const vtkIdType count = ids_->GetNumberOfIds();
    if (type == VTK_TRIANGLE_STRIP) {
      add_strip();
    } else if (dimension == 1 && is_linear) {
      add_runs(1, 1);
    } else if (is_linear || (dimension == 3 && count <= largest_whole_solid)) {
      free_from_axes(type, ids_->begin());
      add(dimension, ids_->begin(), count);
    } else {
      data_set_->GetCell(cell, generic_);
      generic_->Triangulate(0, ids_, unused_points_);
      add_runs(dimension, dimension + 1);
    }
  }

  void read_skin() {
    const auto bare = vtk::TakeSmartPointer(data_set_->NewInstance());
    bare->CopyStructure(data_set_);
    if (vtkUnsignedCharArray* ghosts = data_set_->GetCellGhostArray()) {
      bare->GetCellData()->AddArray(ghosts);
    }
    // The filter's own ids of points are wrong for curved cells.
    const auto ids = [](Index count) {
      return to_array("Id", Vector::LinSpaced(count, 0, static_cast<double>(count - 1)));
    };
    bare->GetPointData()->AddArray(ids(point_count_));
    bare->GetCellData()->AddArray(ids(bare->GetNumberOfCells()));
    vtkNew<vtkDataSetSurfaceFilter> filter;
    filter->SetInputData(bare);
    filter->Update();
    vtkPolyData* skin = filter->GetOutput();
    vtkDataArray* points = skin->GetPointData()->GetArray("Id");
    vtkDataArray* cells = skin->GetCellData()->GetArray("Id");
    const std::vector<vtkIdType>& solids = result_.cell_of_solid;
    for (vtkIdType face = 0; points && cells && face < skin->GetNumberOfCells(); ++face) {
      if (std::binary_search(solids.begin() + result_.solid_starts.back(), solids.end(),
                             static_cast<vtkIdType>(cells->GetTuple1(face)))) {
        skin->GetCellPoints(face, ids_);
        for (const vtkIdType corner : *ids_) {
          result_.cells.skin.items.push_back(row_of(std::llround(points->GetTuple1(corner))));
        }
        result_.cells.skin.close_list();
      }
    }
  }

 private:
  void add_strip() {
    const vtkIdType* ids = ids_->begin();
    for (vtkIdType first = 0; first + 2 < ids_->GetNumberOfIds(); ++first) {
      const vtkIdType odd = first % 2;
      const vtkIdType corners[] = {ids[first + odd], ids[first + 1 - odd], ids[first + 2]};
      add(2, corners, 3);
    }
  }

  /// Adds the simplices that start at every `stride`-th id.
  void add_runs(int dimension, int stride) {
    for (vtkIdType first = 0; first + dimension < ids_->GetNumberOfIds(); first += stride) {
      add(dimension, ids_->begin() + first, dimension + 1);
    }
  }

  void add(int dimension, const vtkIdType* corners, vtkIdType count) {
    if (count <= dimension) {
      return;
    }
    if (dimension == 1) {
      result_.cells.segments.push_back({row_of(corners[0]), row_of(corners[1])});
      return;
    }
    Lists<Id>& lists = dimension == 2 ? result_.cells.polygons : result_.cells.solids;
    for (vtkIdType corner = 0; corner < count; ++corner) {
      lists.items.push_back(row_of(corners[corner]));
    }
    lists.close_list();
    (dimension == 2 ? result_.cell_of_polygon : result_.cell_of_solid).push_back(cell_);
  }

  [[nodiscard]] Id row_of(vtkIdType point) const {
    require_point(cell_, point, point_count_);
    return static_cast<Id>(first_row_ + point);
  }

  vtkDataSet* data_set_;
  vtkIdType point_count_ = data_set_->GetNumberOfPoints();
  Index first_row_;
  LeafCells& result_;
  vtkIdType cell_ = 0;
  vtkNew<vtkIdList> ids_;
  vtkNew<vtkGenericCell> generic_;
  vtkNew<vtkPoints> unused_points_;
};

}  // namespace

LeafCells read_cells(const std::vector<Leaf>& leaves) {
  constexpr int left_out = vtkDataSetAttributes::DUPLICATECELL | vtkDataSetAttributes::HIDDENCELL |
                           vtkDataSetAttributes::REFINEDCELL;
  LeafCells result;
  for (const Leaf& leaf : leaves) {
    CellReader reader(leaf, result);
    result.cells.is_textured = result.cells.is_textured || leaf.attributes()->GetTCoords();
    vtkUnsignedCharArray* ghosts = leaf.data_set()->GetCellGhostArray();
    const vtkIdType count = leaf.data_set()->GetNumberOfCells();
    for (vtkIdType cell = 0; cell < count; ++cell) {
      if (!ghosts || (ghosts->GetValue(cell) & left_out) == 0) {
        reader.read(cell);
      }
    }
    if (result.cells.solids.size() > result.solid_starts.back()) {
      reader.read_skin();
    }
    result.polygon_starts.push_back(result.cells.polygons.size());
    result.solid_starts.push_back(result.cells.solids.size());
  }
  return result;
}

int free_from_axes(int type, vtkIdType* corners) {
  if (type != VTK_PIXEL && type != VTK_VOXEL) {
    return type;
  }
  std::swap(corners[2], corners[3]);
  if (type == VTK_PIXEL) {
    return VTK_QUAD;
  }
  std::swap(corners[6], corners[7]);
  return VTK_HEXAHEDRON;
}

void require_point(vtkIdType cell, vtkIdType point, vtkIdType point_count) {
  if (point < 0 || point >= point_count) {
    throw InputError("Cell " + std::to_string(cell) + " uses point " + std::to_string(point) +
                     ", which the input does not have.");
  }
}

}  // namespace manifold::support
