#include "model/model_table.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

#include <unordered_set>

#include "input/exchange.h"
#include "model/fields.h"
#include "parallel/ranks.h"
#include "snapshots/columns.h"

namespace manifold::model {
namespace {

using namespace support;

int require_format(const Fields& fields) {
  if (!fields.has(model_field::format_version)) {
    throw InputError(
        "The Model has no field data " + in_quotes(model_field::format_version) +
        ", so it is not an Embedding table. A CSV copy loses the field data and digits: save the "
        "table as .vtt.");
  }
  return read_format(fields);
}

Matrix read_scalars(const std::vector<Leaf>& leaves, const Names& columns) {
  const std::vector<Block> blocks = gather_columns(leaves, columns);
  Matrix values = view_of(blocks).read_all();
  if (values.cols() != size_of(columns)) {
    throw InputError("The Model's results, such as " + in_quotes(columns.front()) +
                     ", must have one component each.");
  }
  return values;
}

std::vector<SnapshotLayout> read_layouts(const Fields& fields, const Names& features) {
  namespace field = snapshots::field;
  std::vector<SnapshotLayout> layouts;
  const Names arrays = fields.has(field::array) ? fields.texts(field::array) : Names();
  if (std::find_first_of(arrays.begin(), arrays.end(), features.begin(), features.end()) ==
      arrays.end()) {
    return layouts;
  }
  const Names associations = fields.texts(field::association);
  const RowVector components = fields.numbers(field::components, size_of(arrays));
  if (associations.size() != arrays.size()) {
    fields.reject(field::association);
  }
  if (components.minCoeff() < 1 || components.maxCoeff() > VTK_INT_MAX) {
    fields.reject(field::components);
  }
  for (Index index = 0; index < size_of(arrays); ++index) {
    if (contains(features, arrays[index])) {
      layouts.push_back({arrays[index], associations[index], static_cast<int>(components[index])});
    }
  }
  return layouts;
}

}  // namespace

std::vector<Block> gather_columns(const std::vector<Leaf>& leaves, const Names& columns) {
  if (const std::string missing = missing_arrays(leaves, columns); !missing.empty()) {
    throw InputError("The Model lacks " + missing + ". Use the whole Embedding table.");
  }
  return gather_blocks(select_features(leaves, {columns, {}, false, {}}).blocks);
}

Names coordinate_names(const Model& model) {
  Names names;
  for (Index axis = 0; axis < model.coordinates.cols(); ++axis) {
    names.push_back(array_name::principal_axis(axis));
  }
  if (model.ground) {
    names.back() = array_name::height;
  }
  return names;
}

std::string missing_arrays(const std::vector<Leaf>& leaves, const Names& names) {
  Names missing;
  for (auto leaf = leaves.begin(); leaf != leaves.end() && missing.empty(); ++leaf) {
    std::unordered_set<std::string> present;
    for (int index = 0; index < leaf->attributes()->GetNumberOfArrays(); ++index) {
      if (const char* name = leaf->attributes()->GetArrayName(index)) {
        present.insert(name);
      }
    }
    std::copy_if(names.begin(), names.end(), std::back_inserter(missing),
                 [&](const std::string& name) { return present.count(name) == 0; });
  }
  const Names lists = ranks::concatenate(missing.empty() ? Names() : Names{short_list(missing)});
  return lists.empty() ? "" : lists.front();
}

ModelTable read_model(vtkDataObject* data) {
  auto* table = vtkTable::SafeDownCast(data);
  if (ranks::any(!table)) {
    throw InputError(
        "The Model must be a table: the Embedding port, as in OutputPort(filter, 1), or that table "
        "saved as .vtt.");
  }
  const Fields fields(table);
  const int version = require_format(fields);

  ModelTable result;
  const std::vector<Leaf>& leaves = result.leaves = checked_leaves(table);
  Model& model = result.model;
  model.ground = read_ground(fields);
  model.coordinates.resize(0,
                           model.ground ? 3 : fields.numbers(model_field::variance_ratios).size());
  model.coordinates = read_scalars(leaves, coordinate_names(model));
  model.components = read_scalars(leaves, {array_name::component});
  result.columns = fields.texts(model_field::feature_columns);
  result.blocks = gather_columns(leaves, result.columns);
  model.features = view_of(result.blocks);
  for (const Array& array : result.blocks.front()) {
    result.widths.push_back(array->GetNumberOfComponents());
  }
  result.names = fields.texts(model_field::feature_names);
  result.uses_coordinates = fields.number(model_field::uses_coordinates) != 0;
  if (result.names.size() != result.widths.size() ||
      (result.uses_coordinates && result.widths.front() != 3)) {
    fields.reject(model_field::feature_names);
  }
  result.uses_cells = version > 2 && fields.number(model_field::uses_cells) != 0;
  if (fields.has(model_field::identifiers)) {
    result.identifiers = fields.texts(model_field::identifiers);
  }
  result.origin = fields.numbers(model_field::map_origin, 3);
  result.snapshots = read_layouts(fields, result.names);
  complete_model(fields, result.widths, read_scalars(leaves, {array_name::sample_id}), model);
  return result;
}

}  // namespace manifold::model
