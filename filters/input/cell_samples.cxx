#include "input/cell_samples.h"

#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include "arrays/arrays.h"
#include "input/cell_input.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

/// The mean of each cell's points. Unlike vtkCellCenters, this survives a damaged cell.
vtkSmartPointer<vtkDataArray> centres_of(vtkDataSet* data_set) {
  Matrix centres = Matrix::Zero(data_set->GetNumberOfCells(), 3);
  vtkNew<vtkIdList> corners;
  Eigen::RowVector3d position;
  for (vtkIdType cell = 0; cell < centres.rows(); ++cell) {
    data_set->GetCellPoints(cell, corners);
    for (const vtkIdType corner : *corners) {
      require_point(cell, corner, data_set->GetNumberOfPoints());
      data_set->GetPoint(corner, position.data());
      centres.row(cell) += position;
    }
    centres.row(cell) /= static_cast<double>(corners->GetNumberOfIds());
  }
  return to_array("Points", centres);
}

/// Points and cells have different flags for being blanked.
Array as_point_ghosts(vtkUnsignedCharArray* ghosts) {
  using Flags = vtkDataSetAttributes;
  const auto flags_of = [ghosts](Index cell) {
    const int flags = ghosts->GetValue(cell);
    return ((flags & Flags::DUPLICATECELL) != 0 ? Flags::DUPLICATEPOINT : 0) |
           ((flags & (Flags::HIDDENCELL | Flags::REFINEDCELL)) != 0 ? Flags::HIDDENPOINT : 0);
  };
  return to_array<vtkUnsignedCharArray>(
      ghosts->GetName(), Eigen::VectorXi::NullaryExpr(ghosts->GetNumberOfTuples(), flags_of));
}

DataObject cloud_of(vtkDataSet* data_set) {
  const auto cloud = vtkSmartPointer<vtkPolyData>::New();
  set_points(cloud, centres_of(data_set));
  cloud->GetFieldData()->ShallowCopy(data_set->GetFieldData());
  vtkCellData* arrays = data_set->GetCellData();
  for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = arrays->GetAbstractArray(index);
    const int place = cloud->GetPointData()->AddArray(
        array == data_set->GetCellGhostArray() ? as_point_ghosts(data_set->GetCellGhostArray())
                                               : Array(array));
    if (const int role = arrays->IsArrayAnAttribute(index); role >= 0) {
      cloud->GetPointData()->SetActiveAttribute(place, role);
    }
  }
  return cloud;
}

}  // namespace

std::vector<Leaf> cell_samples(const std::vector<Leaf>& leaves) {
  std::vector<Leaf> samples;
  ranks::agree_on_failure([&] {
    for (Leaf leaf : leaves) {
      if (vtkDataSet* data_set = leaf.data_set()) {
        leaf.cells_of = leaf.data;
        leaf.data = cloud_of(data_set);
        leaf.rows = data_set->GetNumberOfCells();
      }
      append_leaf(samples, leaf);
    }
  });
  return samples;
}

}  // namespace manifold::support
