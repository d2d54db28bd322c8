#include "model/model_table.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

#include <unordered_set>

#include "core/data/scaling.h"
#include "input/exchange.h"
#include "model/stored_projection.h"
#include "output/model_format.h"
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
  const int version = fields.integer(model_field::format_version, 1, VTK_INT_MAX);
  if (version > format_version) {
    throw InputError("The Model has format " + std::to_string(version) +
                     ", but this release reads formats up to " + std::to_string(format_version) +
                     ". Update the plugin.");
  }
  return version;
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
    reject_field(field::association);
  }
  if (components.minCoeff() < 1 || components.maxCoeff() > VTK_INT_MAX) {
    reject_field(field::components);
  }
  for (Index index = 0; index < size_of(arrays); ++index) {
    if (contains(features, arrays[index])) {
      layouts.push_back({arrays[index], associations[index], static_cast<int>(components[index])});
    }
  }
  return layouts;
}

DistanceOptions read_distance(const Fields& fields, const std::vector<int>& widths) {
  const auto metric = static_cast<Metric>(fields.choice(model_field::metric, metric_names));
  const int standardize = fields.integer(model_field::standardize, 0, automatic_scaling);
  if (standardize != automatic_scaling || metric != Metric::euclidean) {
    return {metric, standardize == 1};
  }
  const RowVector factors = fields.numbers(model_field::feature_scales, size_of(widths));
  if (factors.minCoeff() < 0 || factors.isZero(0)) {
    reject_field(model_field::feature_scales);
  }
  return factors.isOnes(0) ? DistanceOptions()
                           : scaled_distance({factors.begin(), factors.end()}, widths);
}

/// Null if the model has none.
std::shared_ptr<const FlatGround> read_ground(const Fields& fields) {
  const auto kind = static_cast<GroundKind>(fields.choice(ground_field::kind, ground_kind_names));
  if (kind == GroundKind::none) {
    return nullptr;
  }
  const auto rows = [&](const char* name, Index width, std::optional<Index> count) {
    const RowVector values = fields.numbers(name);
    if (values.size() != width * count.value_or(values.size() / width)) {
      reject_field(name);
    }
    return Matrix(values.reshaped<Eigen::RowMajor>(values.size() / width, width));
  };
  const auto flat = std::make_shared<FlatGround>();
  Ground& ground = flat->ground;
  ground.vertices = rows(ground_field::vertices, 3, {});
  ground.normals = rows(ground_field::normals, 3, ground.vertices.rows());
  ground.is_smooth = kind == GroundKind::smooth;
  flat->map = rows(ground_field::map, 2, ground.vertices.rows());
  flat->keeps_height = fields.number(ground_field::keeps_height) != 0;
  const Matrix corners = rows(ground_field::triangles, 3, {});
  if (corners.minCoeff() < 0 || corners.maxCoeff() >= static_cast<double>(flat->map.rows())) {
    reject_field(ground_field::triangles);
  }
  ground.triangles.resize(corners.rows());
  Eigen::Map<IdMatrix>(ground.triangles[0].data(), corners.rows(), 3) = corners.cast<Id>();
  return flat;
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
  model.ground = version > 1 ? read_ground(fields) : nullptr;
  model.coordinates.resize(0,
                           model.ground ? 3 : fields.numbers(model_field::variance_ratios).size());
  model.coordinates = read_scalars(leaves, coordinate_names(model));
  model.components = read_scalars(leaves, {array_name::component});
  result.columns = fields.texts(model_field::feature_columns);
  result.blocks = gather_columns(leaves, result.columns);
  // A row without a place, such as that of a blanked point, was not fitted.
  std::vector<Id> unplaced;
  for (Id row = 0; row < model.coordinates.rows(); ++row) {
    if (!model.coordinates.row(row).allFinite()) {
      unplaced.push_back(row);
    }
  }
  model.features = view_of(result.blocks, std::move(unplaced));
  for (const Array& array : result.blocks.front()) {
    result.widths.push_back(array->GetNumberOfComponents());
  }
  result.names = fields.texts(model_field::feature_names);
  result.uses_coordinates = fields.number(model_field::uses_coordinates) != 0;
  if (result.names.size() != result.widths.size() ||
      (result.uses_coordinates && result.widths.front() != 3) ||
      (model.ground && model.features.width() != 3)) {
    reject_field(model_field::feature_names);
  }
  model.distance = read_distance(fields, result.widths);
  result.uses_cells = version > 2 && fields.number(model_field::uses_cells) != 0;
  if (fields.has(model_field::identifiers)) {
    result.identifiers = fields.texts(model_field::identifiers);
  }
  result.origin = fields.numbers(model_field::map_origin, 3);
  result.snapshots = read_layouts(fields, result.names);
  model.projection = read_projection(fields, model, read_scalars(leaves, {array_name::sample_id}));
  return result;
}

}  // namespace manifold::model
