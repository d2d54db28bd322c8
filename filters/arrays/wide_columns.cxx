#include "arrays/wide_columns.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

namespace manifold::support {
namespace {

/// The spreadsheet takes a few seconds to open with this many columns, and a minute with 4,096.
constexpr int widest_shown_column = 1024;

/// ParaView takes half a second to scan this many values for their ranges, which it does for every
/// output and view. It passes over an array without a name.
constexpr vtkIdType largest_named_array = 1 << 24;

/// The names of the wide arrays of the field data, in their order.
constexpr const char* list_name = "WideColumns";

void stow_column(vtkTable* table, vtkAbstractArray* column) {
  vtkFieldData* fields = table->GetFieldData();
  Names names = texts_of(fields->GetAbstractArray(list_name));
  names.emplace_back(column->GetName());
  fields->AddArray(to_text_array(list_name, names));
  const bool is_named = column->GetNumberOfValues() <= largest_named_array;
  const Array stowed = renamed(column, is_named ? unused_name(names.back(), fields) : "");
  if (!is_named) {
    stowed->SetName(nullptr);
  }
  fields->AddArray(stowed);
}

}  // namespace

bool is_wide(vtkAbstractArray* column) {
  return column->GetNumberOfComponents() > widest_shown_column;
}

void add_column(vtkTable* table, vtkAbstractArray* column, RowHome home) {
  if (home == RowHome::first_rank && is_wide(column)) {
    stow_column(table, column);
  } else {
    table->AddColumn(column);
  }
}

vtkSmartPointer<vtkTable> with_wide_columns(vtkTable* table) {
  vtkFieldData* fields = table->GetFieldData();
  const Names names = texts_of(fields->GetAbstractArray(list_name));
  if (names.empty()) {
    return table;
  }
  auto whole = vtkSmartPointer<vtkTable>::New();
  whole->ShallowCopy(table);
  auto name = names.begin();
  for (int index = 0; index < fields->GetNumberOfArrays() && name != names.end(); ++index) {
    vtkAbstractArray* field = fields->GetAbstractArray(index);
    if (is_wide(field) && field->GetNumberOfTuples() == table->GetNumberOfRows()) {
      whole->AddColumn(renamed(field, *name++));
    }
  }
  return whole;
}

vtkSmartPointer<vtkDataSetAttributes> take_stowed(vtkTable* table) {
  auto taken = vtkSmartPointer<vtkDataSetAttributes>::New();
  vtkFieldData* fields = table->GetFieldData();
  const Names names = texts_of(fields->GetAbstractArray(list_name));
  for (const std::string& name : names) {
    if (vtkAbstractArray* column = table->GetColumnByName(name.c_str())) {
      taken->AddArray(column);
      table->RemoveColumnByName(name.c_str());
    }
  }
  for (int index = fields->GetNumberOfArrays() - 1; index >= 0 && !names.empty(); --index) {
    if (is_stowage(fields->GetAbstractArray(index))) {
      fields->RemoveArray(index);
    }
  }
  return taken;
}

bool is_stowage(vtkAbstractArray* field) {
  return is_wide(field) || (field->GetName() && std::string(field->GetName()) == list_name);
}

}  // namespace manifold::support
