#include "output/input_columns.h"

#include <vtkDataSetAttributes.h>

#include <unordered_map>

#include "input/exchange.h"
#include "parallel/ranks.h"

namespace manifold::support {
namespace {

/// Equal for arrays that can be stacked.
struct Kind {
  bool is_numeric;
  int width;
  std::string name;

  static Kind of(vtkAbstractArray* array) {
    return {vtkDataArray::SafeDownCast(array) != nullptr, array->GetNumberOfComponents(),
            array->GetName()};
  }
  static Kind parse(const std::string& key) {
    return {key[0] == '#', std::stoi(key.substr(1)), key.substr(key.find(' ') + 1)};
  }
  [[nodiscard]] std::string key() const {
    return (is_numeric ? '#' : '"') + std::to_string(width) + ' ' + name;
  }
};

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
    if (name && std::string(name) != vtkDataSetAttributes::GhostArrayName() &&
        !array->IsA("vtkVariantArray")) {
      arrays.push_back(by_name.emplace(name, array).first->second);
    }
  }
  return arrays;
}

/// The columns of all ranks stacked on the first; null on the others. `column` may be null.
Array collect(const Array& column, const Kind& kind) {
  Array whole;
  if (kind.is_numeric) {
    Arrays parts;
    for (const Block& block :
         gather_blocks(column ? std::vector<Block>{{contiguous(column)}} : std::vector<Block>())) {
      parts.push_back(block.front());
    }
    whole = stack(parts);
  } else {
    whole = to_text_array("", ranks::concatenate(texts_of(column)));
    whole->SetNumberOfComponents(kind.width);
  }
  return ranks::own() == 0 ? renamed(whole, kind.name) : nullptr;
}

}  // namespace

InputColumns input_columns(const RankInput& samples, RowHome home) {
  std::unordered_map<std::string, Arrays> parts;
  std::vector<Names> keys;
  Arrays coordinates;
  for (std::size_t index = 0; index < samples.leaves.size(); ++index) {
    const Leaf& leaf = samples.leaves[index];
    const Block& features = samples.features.blocks[index];
    keys.emplace_back();
    for (const Array& array : arrays_of(leaf, features, samples.features)) {
      const std::string key = Kind::of(array).key();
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
  const std::vector<vtkIdType>& owned = samples.numbering.owned;
  const bool moves =
      home == RowHome::first_rank && ranks::any(ranks::own() > 0 && !samples.leaves.empty());
  const auto join = [&](const Arrays& of_leaves, const Kind& kind) {
    Array column = of_leaves.empty() ? nullptr : renamed(stack(of_leaves), kind.name);
    if (column && column->GetNumberOfTuples() != size_of(owned)) {
      column = pick_rows(column, owned);
    }
    return moves ? collect(column, kind) : column;
  };
  InputColumns columns;
  for (const std::string& key : ranks::common(keys)) {
    if (const Array column = join(parts[key], Kind::parse(key))) {
      columns.arrays.push_back(column);
    }
  }
  if (ranks::any(!coordinates.empty())) {
    columns.coordinates = join(coordinates, {true, 3, array_name::original_position});
  }
  return columns;
}

}  // namespace manifold::support
