#include "input/leaves.h"

#include <vtkCompositeDataIterator.h>
#include <vtkDataSetAttributes.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPointSet.h>
#include <vtkTable.h>
#include <vtkUnsignedCharArray.h>

#include <limits>

#include "arrays/arrays.h"
#include "arrays/wide_columns.h"
#include "core/base/errors.h"
#include "input/table_checks.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

template <class Visit>
void visit_leaves(vtkDataObject* input, const Visit& visit) {
  auto* composite = vtkCompositeDataSet::SafeDownCast(input);
  if (!composite) {
    visit(input, 0U);
    return;
  }
  const auto leaf = vtk::TakeSmartPointer(composite->NewIterator());
  for (leaf->InitTraversal(); !leaf->IsDoneWithTraversal(); leaf->GoToNextItem()) {
    visit(leaf->GetCurrentDataObject(), leaf->GetCurrentFlatIndex());
  }
}

void check_lengths(const Leaf& leaf) {
  vtkDataSetAttributes* attributes = leaf.attributes();
  for (int index = 0; index < attributes->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = attributes->GetAbstractArray(index);
    if (array->GetNumberOfTuples() != leaf.rows) {
      throw InputError("The array " + in_quotes(array->GetName() ? array->GetName() : "") +
                       " has " + std::to_string(array->GetNumberOfTuples()) +
                       " values, but the input has " + std::to_string(leaf.rows) + " " +
                       leaf.sample_name() + "s." +
                       (leaf.data_set() ? "" : std::string(" ") + reader_advice));
    }
  }
}

}  // namespace

vtkDataSet* Leaf::data_set() const { return vtkDataSet::SafeDownCast(data); }

vtkDataSetAttributes* Leaf::attributes() const {
  return data->GetAttributes(data_set() ? vtkDataObject::POINT : vtkDataObject::ROW);
}

int Leaf::association() const {
  if (cells_of) {
    return vtkDataObject::CELL;
  }
  return data_set() ? vtkDataObject::POINT : vtkDataObject::ROW;
}

std::string Leaf::sample_name() const { return cells_of ? "cell" : data_set() ? "point" : "row"; }

void append_leaf(std::vector<Leaf>& leaves, Leaf leaf) {
  check_lengths(leaf);
  leaf.first_row = row_count(leaves);
  if (leaf.rows > 0) {
    leaves.push_back(std::move(leaf));
  }
  if (row_count(leaves) > std::numeric_limits<Id>::max()) {
    throw InputError("The input has at least " + std::to_string(row_count(leaves)) +
                     " samples; the limit is " + std::to_string(std::numeric_limits<Id>::max()) +
                     ".");
  }
}

std::vector<Leaf> leaves_of(vtkDataObject* input) {
  std::vector<Leaf> leaves;
  visit_leaves(input, [&](vtkDataObject* data, unsigned flat_index) {
    Leaf leaf{data, flat_index};
    if (auto* table = vtkTable::SafeDownCast(data)) {
      leaf.data = with_wide_columns(table);
      leaf.rows = table->GetNumberOfRows();
    } else if (leaf.data_set()) {
      leaf.rows = leaf.data_set()->GetNumberOfPoints();
    } else {
      throw InputError(std::string("The input holds a ") + data->GetClassName() +
                       "; only data sets and tables can be used.");
    }
    append_leaf(leaves, leaf);
  });
  return leaves;
}

std::vector<Leaf> checked_leaves(vtkDataObject* input) {
  std::vector<Leaf> leaves;
  ranks::agree_on_failure([&] { leaves = leaves_of(input); });
  return leaves;
}

bool has_data_sets(const std::vector<Leaf>& leaves) {
  return ranks::any(!leaves.empty() && leaves.front().data_set());
}

std::vector<Id> blanked_rows(const std::vector<Leaf>& leaves) {
  std::vector<Id> rows;
  for (const Leaf& leaf : leaves) {
    vtkUnsignedCharArray* ghosts =
        leaf.data_set() ? leaf.data_set()->GetPointGhostArray() : nullptr;
    vtkDataArray* is_valid = leaf.attributes()->GetArray("vtkValidPointMask");
    for (Index row = 0; (ghosts || is_valid) && row < leaf.rows; ++row) {
      if ((ghosts && (ghosts->GetValue(row) & vtkDataSetAttributes::HIDDENPOINT) != 0) ||
          (is_valid && is_valid->GetComponent(row, 0) == 0)) {
        rows.push_back(static_cast<Id>(leaf.first_row + row));
      }
    }
  }
  return rows;
}

vtkMTimeType change_time(vtkDataObject* input) {
  vtkMTimeType latest = input->GetMTime();
  visit_leaves(input, [&](vtkDataObject* data, unsigned /*flat_index*/) {
    latest = std::max(latest, data->GetMTime());
  });
  return latest;
}

vtkSmartPointer<vtkDataArray> coordinates_of(vtkDataSet* data_set) {
  if (auto* point_set = vtkPointSet::SafeDownCast(data_set)) {
    return point_set->GetPoints()->GetData();
  }
  const auto coordinates = to_array("Points", Matrix::Zero(data_set->GetNumberOfPoints(), 3));
  for (vtkIdType point = 0; point < data_set->GetNumberOfPoints(); ++point) {
    data_set->GetPoint(point, coordinates->GetPointer(3 * point));
  }
  return coordinates;
}

DataObject shallow_copy(vtkDataObject* data) {
  DataObject copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  return copy;
}

void set_points(vtkPointSet* data, vtkDataArray* positions) {
  vtkNew<vtkPoints> points;
  points->SetData(positions);
  data->SetPoints(points);
}

void fill_composite(vtkDataObject* input, const std::vector<Leaf>& leaves,
                    const std::vector<DataObject>& parts, vtkDataObject* output) {
  auto* tree = vtkDataObjectTree::SafeDownCast(input);
  if (!tree) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      vtkMultiBlockDataSet::SafeDownCast(output)->SetBlock(leaves[index].flat_index, parts[index]);
    }
    return;
  }
  auto* filled = vtkDataObjectTree::SafeDownCast(output);
  filled->CopyStructure(tree);
  filled->GetFieldData()->ShallowCopy(tree->GetFieldData());
  const vtkSmartPointer<vtkCompositeDataIterator> place =
      vtk::TakeSmartPointer(tree->NewIterator());
  std::size_t next = 0;
  for (place->InitTraversal(); next < parts.size(); place->GoToNextItem()) {
    if (place->GetCurrentFlatIndex() == leaves[next].flat_index) {
      filled->SetDataSet(place, parts[next++]);
    }
  }
}

}  // namespace manifold::support
