#pragma once

#include <vtkDoubleArray.h>
#include <vtkSmartPointer.h>
#include <vtkStringArray.h>

#include <new>
#include <string>
#include <vector>

#include "arrays/names.h"
#include "core/base/matrix.h"

class vtkDataSetAttributes;
class vtkFieldData;

namespace manifold::support {

using Array = vtkSmartPointer<vtkAbstractArray>;
using Arrays = std::vector<Array>;

/// An array of one of VTK's value types, with its values unset.
Array new_array(int type, const char* name, int width, Index rows);

/// An array whose values are yet to be set. Throws std::bad_alloc if there is no room.
template <class VtkArray = vtkDoubleArray>
vtkSmartPointer<VtkArray> unset_array(const std::string& name, Index width, Index rows) {
  auto array = vtkSmartPointer<VtkArray>::New();
  array->SetName(name.c_str());
  array->SetNumberOfComponents(static_cast<int>(width));
  if (rows > 0 && !array->SetNumberOfValues(width * rows)) {
    throw std::bad_alloc();
  }
  return array;
}

/// An array with one tuple for each row of an Eigen expression.
template <class VtkArray = vtkDoubleArray, class Values>
vtkSmartPointer<VtkArray> to_array(const std::string& name, const Values& values) {
  using Value = typename VtkArray::ValueType;
  using Rows = Eigen::Matrix<Value, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  auto array = unset_array<VtkArray>(name, values.cols(), values.rows());
  Eigen::Map<Rows>(array->GetPointer(0), values.rows(), values.cols()) =
      values.template cast<Value>();
  return array;
}

/// Lets Eigen index and convert a vector.
template <class Value>
auto as_column(const std::vector<Value>& values) {
  return Eigen::Map<const Eigen::Matrix<Value, Eigen::Dynamic, 1>>(values.data(), size_of(values));
}

vtkSmartPointer<vtkStringArray> to_text_array(const char* name, const Names& values);

void add_number(vtkFieldData* fields, const char* name, double value);
void add_integer(vtkFieldData* fields, const char* name, int value);

/// The values of a text array; none if `array` is null or holds numbers.
Names texts_of(vtkAbstractArray* array);

/// The same values under another name. Numbers are shared, not copied.
Array renamed(vtkAbstractArray* array, const std::string& name);

/// A numeric array with its tuples one after another in memory: as a rule, the array itself.
/// Null stays null.
Array contiguous(vtkAbstractArray* array);

/// A copy of some tuples.
Array pick_rows(vtkAbstractArray* array, const std::vector<vtkIdType>& rows);

/// The tuples of some arrays of one width, one after another. Numbers of different types become
/// doubles.
Array stack(const Arrays& parts);

/// Whether a name is of the kind that VTK and ParaView keep for themselves.
bool is_internal(const std::string& name);

/// Whether VTK, ParaView or this plugin made a named array to keep track of the samples.
bool is_bookkeeping(vtkDataSetAttributes* attributes, vtkAbstractArray* array);

/// Put before the name of an input's array that a filter needs for its own.
constexpr const char* clash_prefix = "Input";

/// `name`, with `clash_prefix` put before it until none of `fields` has it.
std::string unused_name(std::string name, vtkFieldData* fields);

/// Adds a filter's own array. An array that has its name is kept, under an unused name.
void add_result(vtkDataSetAttributes* attributes, vtkAbstractArray* result);

}  // namespace manifold::support
