#include "support/input_columns.h"

#include <vtkDataSetAttributes.h>

#include <unordered_map>

#include "support/ranks.h"

namespace manifold::support {
namespace {

/// Equal for arrays that can be stacked.
std::string key_of(vtkAbstractArray* array) {
  const int kind = array->IsNumeric() ? VTK_DOUBLE : array->GetDataType();
  return std::to_string(kind) + " " + std::to_string(array->GetNumberOfComponents()) + " " +
         array->GetName();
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

/// The named arrays of a leaf, with its features in place of the text that they were read from.
Arrays arrays_of(const Leaf& leaf, const Block& features, const SelectedFeatures& selected) {
  std::unordered_map<std::string, Array> by_name;
  for (std::size_t index = 0; index < selected.names.size(); ++index) {
    by_name[selected.names[index]] = features[index + (selected.has_coordinates ? 1 : 0)];
  }
  Arrays arrays;
  for (int index = 0; index < leaf.attributes()->GetNumberOfArrays(); ++index) {
    vtkAbstractArray* array = leaf.attributes()->GetAbstractArray(index);
    const char* name = array->GetName();
    if (name && std::string(name) != vtkDataSetAttributes::GhostArrayName()) {
      arrays.push_back(by_name.emplace(name, array).first->second);
    }
  }
  return arrays;
}

}  // namespace

InputColumns input_columns(const Samples& samples) {
  std::unordered_map<std::string, Arrays> parts;
  std::vector<Names> keys;
  Arrays coordinates;
  for (std::size_t index = 0; index < samples.leaves.size(); ++index) {
    const Leaf& leaf = samples.leaves[index];
    const Block& features = samples.features.blocks[index];
    keys.emplace_back();
    for (const Array& array : arrays_of(leaf, features, samples.features)) {
      const std::string key = key_of(array);
      if (Arrays& found = parts[key]; found.size() == index) {
        found.push_back(array);
        keys.back().push_back(key);
      }
    }
    if (leaf.data_set()) {
      coordinates.push_back(samples.features.has_coordinates
                                ? features.front()
                                : Array(coordinates_of(leaf.data_set())));
    }
  }
  InputColumns columns;
  for (const std::string& key : ranks::common(keys)) {
    if (!samples.leaves.empty()) {
      columns.arrays.push_back(stack(parts[key]));
    }
  }
  if (!coordinates.empty()) {
    columns.coordinates = renamed(stack(coordinates), array_name::original_position);
  }
  return columns;
}

}  // namespace manifold::support
