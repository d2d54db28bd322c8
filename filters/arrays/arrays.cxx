#include "arrays/arrays.h"

#include <vtkDataSetAttributes.h>
#include <vtkIdList.h>
#include <vtkIntArray.h>

namespace manifold::support {

Array new_array(int type, const char* name, int width, Index rows) {
  auto array = vtk::TakeSmartPointer(vtkAbstractArray::CreateArray(type));
  array->SetName(name);
  array->SetNumberOfComponents(width);
  array->SetNumberOfTuples(rows);
  return array;
}

vtkSmartPointer<vtkStringArray> to_text_array(const char* name, const Names& values) {
  auto array = vtkSmartPointer<vtkStringArray>::New();
  array->SetName(name);
  for (const std::string& value : values) {
    array->InsertNextValue(value);
  }
  return array;
}

void add_number(vtkFieldData* fields, const char* name, double value) {
  fields->AddArray(to_array(name, Vector::Constant(1, value)));
}

void add_integer(vtkFieldData* fields, const char* name, int value) {
  fields->AddArray(to_array<vtkIntArray>(name, Vector::Constant(1, value)));
}

Names texts_of(vtkAbstractArray* array) {
  Names values;
  auto* texts = vtkStringArray::SafeDownCast(array);
  for (vtkIdType index = 0; texts && index < texts->GetNumberOfValues(); ++index) {
    values.push_back(texts->GetValue(index));
  }
  return values;
}

Array renamed(vtkAbstractArray* array, const std::string& name) {
  if (array->GetName() && name == array->GetName()) {
    return array;
  }
  auto copy = vtk::TakeSmartPointer(array->NewInstance());
  if (auto* numbers = vtkDataArray::SafeDownCast(array)) {
    vtkDataArray::SafeDownCast(copy)->ShallowCopy(numbers);
  } else {
    copy->DeepCopy(array);
  }
  copy->SetName(name.c_str());
  return copy;
}

Array contiguous(vtkAbstractArray* array) {
  if (!array) {
    return nullptr;
  }
  const bool is_bits = array->GetDataType() == VTK_BIT;
  if (array->HasStandardMemoryLayout() && !is_bits) {
    return array;
  }
  Array copy = new_array(is_bits ? VTK_UNSIGNED_CHAR : array->GetDataType(), nullptr, 1, 0);
  copy->DeepCopy(array);
  copy->SetName(array->GetName());
  return copy;
}

Array pick_rows(vtkAbstractArray* array, const std::vector<vtkIdType>& rows) {
  Array picked = new_array(array->GetDataType(), array->GetName(), array->GetNumberOfComponents(),
                           size_of(rows));
  picked->CopyComponentNames(array);
  vtkNew<vtkIdList> ids;
  ids->SetNumberOfIds(size_of(rows));
  std::copy(rows.begin(), rows.end(), ids->begin());
  array->GetTuples(ids, picked);
  return picked;
}

Array stack(const Arrays& parts) {
  if (parts.size() == 1) {
    return parts.front();
  }
  int type = parts.front()->GetDataType();
  Index rows = 0;
  for (const Array& part : parts) {
    type = part->GetDataType() == type ? type : VTK_DOUBLE;
    rows += part->GetNumberOfTuples();
  }
  Array whole = new_array(type, parts[0]->GetName(), parts[0]->GetNumberOfComponents(), rows);
  whole->CopyComponentNames(parts.front());
  rows = 0;
  for (Array part : parts) {
    if (part->GetDataType() != type) {
      const auto converted = vtkSmartPointer<vtkDoubleArray>::New();
      converted->DeepCopy(part);
      part = converted;
    }
    whole->InsertTuples(rows, part->GetNumberOfTuples(), 0, part);
    rows += part->GetNumberOfTuples();
  }
  return whole;
}

bool is_internal(const std::string& name) {
  return name.rfind("vtk", 0) == 0 || name.rfind("__vtk", 0) == 0;
}

bool is_bookkeeping(vtkDataSetAttributes* attributes, vtkAbstractArray* array) {
  static const Names ids{array_name::sample_id, "GlobalNodeId",      "GlobalElementId",
                         "PedigreeNodeId",      "PedigreeElementId", "GlobalPointIds",
                         "GlobalCellIds",       "ProcessId"};
  const std::string name = array->GetName();
  // A user's own column may be called Strain, so these names count as our results only in a table
  // that also has SampleId and PC1.
  static const Names results{array_name::strain, array_name::component, array_name::outlier,
                             array_name::local_dimension, array_name::cluster};
  if (contains(results, name)) {
    return attributes->HasArray(array_name::sample_id) &&
           attributes->HasArray(array_name::principal_axis(0).c_str());
  }
  return is_internal(name) || contains(ids, name) || array == attributes->GetGlobalIds() ||
         array == attributes->GetPedigreeIds();
}

std::string unused_name(std::string name, vtkFieldData* fields) {
  while (fields->GetAbstractArray(name.c_str())) {
    name.insert(0, clash_prefix);
  }
  return name;
}

void add_result(vtkDataSetAttributes* attributes, vtkAbstractArray* result) {
  int index = 0;
  if (vtkAbstractArray* clash = attributes->GetAbstractArray(result->GetName(), index)) {
    const int role = attributes->IsArrayAnAttribute(index);
    const std::string name = unused_name(result->GetName(), attributes);
    attributes->AddArray(renamed(clash, name));
    if (role >= 0) {
      attributes->SetActiveAttribute(name.c_str(), role);
    }
  }
  attributes->AddArray(result);
}

}  // namespace manifold::support
