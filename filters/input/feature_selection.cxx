#include "input/feature_selection.h"

#include <vtkDataArrayRange.h>
#include <vtkDataSetAttributes.h>

#include <cmath>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "core/base/errors.h"
#include "core/data/column_names.h"
#include "input/table_checks.h"
#include "parallel/ranks.h"
#include "text/number.h"

namespace manifold::support {
namespace {

/// A text column as numbers with gaps; null if it holds other text.
Array numbers_in(vtkStringArray* column) {
  Matrix values(column->GetNumberOfTuples(), column->GetNumberOfComponents());
  for (Index index = 0; index < values.size(); ++index) {
    const std::optional<double> value = parse_number(column->GetValue(index));
    if (!value) {
      return nullptr;
    }
    values.data()[index] = *value;
  }
  return to_array(column->GetName(), values);
}

/// Null for true text.
Array as_numbers(vtkAbstractArray* array) {
  if (auto* texts = vtkStringArray::SafeDownCast(array)) {
    return numbers_in(texts);
  }
  return vtkDataArray::SafeDownCast(array) ? contiguous(array) : nullptr;
}

/// The arrays of a leaf by name, as numbers. VTK's own look-up takes linear time.
class NumericArrays {
 public:
  explicit NumericArrays(const Leaf& leaf)
      : kind_(leaf.data_set() ? leaf.sample_name() + " array " : "column ") {
    vtkDataSetAttributes* attributes = leaf.attributes();
    for (int index = 0; index < attributes->GetNumberOfArrays(); ++index) {
      if (const char* name = attributes->GetArrayName(index)) {
        arrays_.emplace(name, attributes->GetAbstractArray(index));
      }
    }
  }

  [[nodiscard]] Array stored(const std::string& name) const {
    const auto found = arrays_.find(name);
    if (found == arrays_.end()) {
      throw InputError("The input has no " + kind_ + in_quotes(name) + ".");
    }
    return found->second;
  }

  /// Null for true text. Text is parsed only once.
  Array find(const std::string& name) {
    Array numbers = as_numbers(stored(name));
    if (numbers) {
      arrays_[name] = numbers;
    }
    return numbers;
  }

  Array require(const std::string& name) {
    Array numbers = find(name);
    if (!numbers) {
      throw InputError("The " + kind_ + in_quotes(name) + " holds text, not numbers.");
    }
    return numbers;
  }

 private:
  std::string kind_;
  std::unordered_map<std::string, Array> arrays_;
};

Names default_columns(const Leaf& table, NumericArrays& arrays, const Names& labels) {
  const Names listed =
      texts_of(table.data->GetFieldData()->GetAbstractArray(array_name::label_columns));
  vtkDataSetAttributes* columns = table.attributes();
  Names names;
  for (int index = 0; index < columns->GetNumberOfArrays(); ++index) {
    const char* name = columns->GetArrayName(index);
    if (!name) {
      throw InputError("Column " + std::to_string(index) + " of the table has no name.");
    }
    if (arrays.stored(name) != columns->GetAbstractArray(index)) {
      throw InputError("The table has two columns called " + in_quotes(name) + ".");
    }
    if (!contains(labels, name) && !contains(listed, name) &&
        !is_bookkeeping(columns, columns->GetAbstractArray(index)) && arrays.find(name)) {
      names.emplace_back(name);
    }
  }
  return names;
}

bool has_values(vtkDataArray* column) {
  const auto values = vtk::DataArrayValueRange(column);
  return std::any_of(values.begin(), values.end(),
                     [](double value) { return std::isfinite(value); });
}

void remove_names(Names& names, const Names& unwanted) {
  const std::unordered_set<std::string> set(unwanted.begin(), unwanted.end());
  names.erase(std::remove_if(names.begin(), names.end(),
                             [&](const std::string& name) { return set.count(name) > 0; }),
              names.end());
}

/// A column that has no value in any leaf would leave no sample to use. Collective.
void leave_out_empty(std::vector<NumericArrays>& arrays, SelectedFeatures& selected) {
  Names& names = selected.names;
  std::vector<Names> empty_in_leaf;
  for (NumericArrays& of_leaf : arrays) {
    std::copy_if(names.begin(), names.end(), std::back_inserter(empty_in_leaf.emplace_back()),
                 [&](const std::string& name) {
                   return !has_values(vtkDataArray::SafeDownCast(of_leaf.find(name)));
                 });
  }
  const Names empty = ranks::common(empty_in_leaf);
  // If no column is left, the solve's error says why.
  if (!empty.empty() && empty.size() < names.size()) {
    remove_names(names, empty);
    selected.warnings.push_back(
        "Columns without any value are not used as features: " + short_list(empty) + ".");
  }
}

/// Whether the values of all ranks are those of an identifier. Collective.
bool identifies_rows(std::vector<NumericArrays>& arrays, const std::string& name,
                     IdentifierSign sign) {
  std::vector<double> values;
  for (NumericArrays& of_leaf : arrays) {
    const auto own = vtk::DataArrayValueRange(vtkDataArray::SafeDownCast(of_leaf.find(name)));
    values.insert(values.end(), own.cbegin(), own.cend());
  }
  return is_identifier(sign, as_column(ranks::concatenate(values)));
}

/// Collective.
void leave_out_identifiers(std::vector<NumericArrays>& arrays, const FeatureChoice& choice,
                           SelectedFeatures& selected) {
  // The first few rows rule out nearly all columns.
  constexpr vtkIdType few_rows = 64;
  std::unordered_map<std::string, IdentifierSign> signs;
  std::vector<Names> suspects(arrays.size());
  for (Index place = 0; place < size_of(selected.names); ++place) {
    const std::string& name = selected.names[place];
    const IdentifierSign sign = signs[name] = identifier_sign(name, place);
    if (sign == IdentifierSign::none ||
        (sign == IdentifierSign::counted_rows && choice.are_distances)) {
      continue;
    }
    for (std::size_t leaf = 0; leaf < arrays.size(); ++leaf) {
      if (is_identifier(std::min(sign, IdentifierSign::distinct_values),
                        leading_values(arrays[leaf].find(name), few_rows))) {
        suspects[leaf].push_back(name);
      }
    }
  }
  for (const std::string& name : ranks::common(suspects)) {
    if (identifies_rows(arrays, name, signs[name])) {
      selected.identifiers.push_back(name);
    }
  }
  if (selected.identifiers.size() == selected.names.size()) {
    selected.identifiers.clear();
  }
  remove_names(selected.names, selected.identifiers);
}

Block read_block(const Leaf& leaf, NumericArrays& arrays, const SelectedFeatures& selected) {
  Block block;
  if (selected.has_coordinates) {
    block.push_back(as_numbers(coordinates_of(leaf.data_set())));
  }
  for (const std::string& name : selected.names) {
    block.push_back(arrays.require(name));
  }
  if (block.empty() && leaf.data_set()) {
    throw InputError("There is no numeric feature: turn Use Coordinates on, or choose arrays.");
  }
  if (block.empty()) {
    throw InputError(std::string("The table has no numeric column to use as a feature. ") +
                     reader_advice);
  }
  return block;
}

/// Whether the samples are rows, not points. Collective.
bool holds_tables(const std::vector<Leaf>& leaves) {
  const Index data_sets =
      std::count_if(leaves.begin(), leaves.end(), [](const Leaf& leaf) { return leaf.data_set(); });
  const bool tables = ranks::any(data_sets < size_of(leaves));
  if (tables && ranks::any(data_sets > 0)) {
    throw InputError("The input mixes tables and data sets. Use Extract Block to keep one kind.");
  }
  return tables;
}

FeatureArray typed_view(vtkAbstractArray* array) {
  switch (array->GetDataType()) {
    vtkTemplateMacro(return FeatureArray::view(static_cast<const VTK_TT*>(array->GetVoidPointer(0)),
                                               array->GetNumberOfComponents()));
  }
  throw InputError(std::string("Features cannot be of type ") + array->GetDataTypeAsString() + ".");
}

}  // namespace

Names SelectedFeatures::all_names() const {
  Names all(has_coordinates ? 1 : 0, array_name::original_position);
  all.insert(all.end(), names.begin(), names.end());
  return all;
}

SelectedFeatures select_features(const std::vector<Leaf>& leaves, const FeatureChoice& choice) {
  const bool tables = holds_tables(leaves);
  const bool by_default = tables && choice.columns.empty();
  SelectedFeatures selected;
  selected.has_coordinates = !tables && choice.use_coordinates;
  selected.names = tables ? choice.columns : choice.point_arrays;
  std::vector<NumericArrays> arrays(leaves.begin(), leaves.end());
  if (by_default) {
    std::vector<Names> candidates;
    ranks::agree_on_failure([&] {
      for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
        candidates.push_back(default_columns(leaves[leaf], arrays[leaf], choice.labels));
      }
    });
    selected.names = ranks::common(candidates);
    leave_out_empty(arrays, selected);
    leave_out_identifiers(arrays, choice, selected);
  }
  ranks::agree_on_failure([&] {
    for (std::size_t leaf = 0; leaf < leaves.size(); ++leaf) {
      selected.blocks.push_back(read_block(leaves[leaf], arrays[leaf], selected));
    }
  });
  if (tables && !leaves.empty()) {
    if (const std::string sign = misread_sign(leaves[0].attributes()); !sign.empty()) {
      selected.warnings.push_back(sign + " " + reader_advice);
    }
  }
  return selected;
}

Features view_of(const std::vector<Block>& blocks, std::vector<Id> hidden) {
  Features features;
  features.hide(std::move(hidden));
  for (const Block& block : blocks) {
    std::vector<FeatureArray> views;
    for (const Array& array : block) {
      views.push_back(typed_view(array));
    }
    features.add_block(block.front()->GetNumberOfTuples(), std::move(views));
  }
  return features;
}

double category_of(std::string_view text) {
  // As many bits of the hash as a double holds exactly.
  constexpr int spare_bits = 64 - std::numeric_limits<double>::digits;
  const std::uint64_t hash = std::hash<std::string_view>{}(text);
  return parse_number(text).value_or(static_cast<double>(hash >> spare_bits));
}

Vector read_marks(const std::vector<Leaf>& leaves, const std::string& name) {
  if (name.empty()) {
    return {};
  }
  Vector marks(row_count(leaves));
  for (const Leaf& leaf : leaves) {
    const Array array = NumericArrays(leaf).stored(name);
    if (array->GetNumberOfComponents() != 1) {
      throw InputError("The array " + in_quotes(name) + " must have one component, not " +
                       std::to_string(array->GetNumberOfComponents()) + ".");
    }
    auto* numbers = vtkDataArray::SafeDownCast(array);
    for (Index row = 0; row < leaf.rows; ++row) {
      marks[leaf.first_row + row] = numbers ? numbers->GetComponent(row, 0)
                                            : category_of(array->GetVariantValue(row).ToString());
    }
  }
  return marks;
}

}  // namespace manifold::support
