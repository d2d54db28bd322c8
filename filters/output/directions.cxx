#include "output/directions.h"

#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkMath.h>
#include <vtkPointData.h>

#include <regex>

#include "arrays/arrays.h"
#include "core/base/parallel.h"
#include "core/playback/rotations.h"

namespace manifold::support {
namespace {

using Square = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

bool is_direction(vtkDataSetAttributes* attributes, int index) {
  static const std::regex other_name(
      "colou?r|rgb|hsv|label|position|coord|^(xyz|uvw|points|centers?|centres?|centroids?)$",
      std::regex::icase);
  static const std::regex red("r|red", std::regex::icase);
  vtkDataArray* array = attributes->GetArray(index);
  if (!array || (array->GetDataType() != VTK_FLOAT && array->GetDataType() != VTK_DOUBLE)) {
    return false;
  }
  const int width = array->GetNumberOfComponents();
  const char* first = array->GetComponentName(0);
  return (width == 3 || width == 6 || width == 9) && array->GetName() &&
         (array == attributes->GetVectors() || array == attributes->GetTensors() ||
          (array != attributes->GetTCoords() && !std::regex_search(array->GetName(), other_name) &&
           !(first && std::regex_match(first, red))));
}

std::vector<int> directions_of(vtkDataSetAttributes* attributes) {
  std::vector<int> found;
  for (int index = 0; index < attributes->GetNumberOfArrays(); ++index) {
    if (is_direction(attributes, index)) {
      found.push_back(index);
    }
  }
  return found;
}

void turn_tuple(const Square& rotation, int width, double* tuple) {
  if (width == 3) {
    Eigen::Map<Eigen::Vector3d>{tuple} = rotation * Eigen::Vector3d(tuple);
    return;
  }
  if (width == 6) {
    vtkMath::TensorFromSymmetricTensor(tuple);
  }
  const Square turned = rotation * Square(tuple) * rotation.transpose();
  if (width == 6) {
    Eigen::Map<Eigen::Vector<double, 6>>{tuple} << turned.diagonal(), turned(0, 1), turned(1, 2),
        turned(0, 2);
  } else {
    Eigen::Map<Square>{tuple} = turned;
  }
}

template <class OverlapOf>
void turn_all(vtkDataSetAttributes* attributes, const OverlapOf& overlap_of) {
  std::vector<vtkSmartPointer<vtkDataArray>> copies;
  for (const int index : directions_of(attributes)) {
    vtkDataArray* given = attributes->GetArray(index);
    copies.push_back(vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(given->GetDataType())));
    copies.back()->DeepCopy(given);
    copies.back()->SetName(given->GetName());
  }
  parallel_each(copies.empty() ? 0 : copies[0]->GetNumberOfTuples(), [&](Index row) {
    const Square rotation = best_rotation(overlap_of(row));
    for (vtkDataArray* array : copies) {
      Square tuple;
      array->GetTuple(row, tuple.data());
      turn_tuple(rotation, array->GetNumberOfComponents(), tuple.data());
      array->SetTuple(row, tuple.data());
    }
  });
  for (vtkDataArray* array : copies) {
    // It takes the place, and so the role, of the array of its name.
    attributes->AddArray(array);
    array->Modified();
  }
}

}  // namespace

bool has_directions(vtkPointSet* data) {
  return !directions_of(data->GetPointData()).empty() ||
         !directions_of(data->GetCellData()).empty();
}

void turn_directions(vtkPointSet* data, const Matrix& start, const Matrix& overlaps) {
  turn_all(data->GetPointData(), [&](Index point) { return Square(&overlaps(point, 0)); });
  if (directions_of(data->GetCellData()).empty()) {
    return;
  }
  // A cell's own corners decide. The points settle what those leave open, as for a line.
  constexpr double points_share = 1e-4;
  std::vector<Square> of_cells(data->GetNumberOfCells());
  vtkNew<vtkIdList> corners;
  for (vtkIdType cell = 0; cell < size_of(of_cells); ++cell) {
    data->GetCellPoints(cell, corners);
    Square own = Square::Zero();
    Square around = Square::Zero();
    for (const vtkIdType point : *corners) {
      const vtkIdType first = corners->GetId(0);
      Eigen::Vector3d offset(data->GetPoint(point));
      offset -= Eigen::Vector3d(data->GetPoint(first));
      own += offset * Eigen::RowVector3d(start.row(point) - start.row(first));
      around += Square(&overlaps(point, 0));
    }
    of_cells[cell] = own.normalized() + points_share * around.normalized();
  }
  turn_all(data->GetCellData(), [&](Index cell) { return of_cells[cell]; });
}

}  // namespace manifold::support
