#include "core/api/model_reading.h"

#include <limits>
#include <unordered_map>

#include "core/data/scaling.h"
#include "core/methods/projection/options.h"

namespace manifold {
namespace {

DistanceOptions read_distance(const FieldReader& fields, const std::vector<int>& widths) {
  const auto metric = static_cast<Metric>(fields.choice(model_field::metric, metric_names));
  const int standardize = fields.integer(model_field::standardize, 0, automatic_scaling);
  if (standardize != automatic_scaling || metric != Metric::euclidean) {
    return {metric, standardize == 1};
  }
  const RowVector factors = fields.numbers(model_field::feature_scales, size_of(widths));
  if (factors.minCoeff() < 0 || factors.isZero(0)) {
    fields.reject(model_field::feature_scales);
  }
  return factors.isOnes(0) ? DistanceOptions()
                           : scaled_distance({factors.begin(), factors.end()}, widths);
}

void read_kernel(const FieldReader& fields, const Model& model, const Vector& ids,
                 Projection& projection) {
  std::unordered_map<double, Id> row_of;
  const RowVector landmarks = fields.numbers(projection_field::landmarks);
  for (const double id : landmarks) {
    row_of[id] = no_id;
  }
  for (Id row = 0; row < ids.size(); ++row) {
    if (const auto found = row_of.find(ids[row]);
        found != row_of.end() && model.coordinates.row(row).allFinite()) {
      found->second = row;
    }
  }
  for (const double id : landmarks) {
    if (projection.landmarks.emplace_back(row_of[id]) == no_id) {
      throw InputError(
          "The Model lacks rows that its projection rests on. Use the whole Embedding table.");
    }
  }
  const auto length = [&](const char* name, double unit) {
    const double value = fields.number(name) / unit;
    if (!std::isnormal(value)) {
      fields.reject(name);
    }
    return value;
  };
  Kernel& kernel = projection.kernel;
  kernel.type = static_cast<KernelType>(fields.choice(projection_field::kernel, kernel_names));
  if (projection.is_local()) {
    projection.cauchy_scale = length(projection_field::cauchy_scale, 1);
    return;
  }
  kernel.width = length(projection_field::width, projection.normalization.unit);
  kernel.degree = fields.integer(projection_field::degree, 1, degree_limit);
  kernel.squared_radii = fields.numbers(projection_field::radii, landmarks.size());
}

/// Null if the model has none.
std::shared_ptr<const Projection> read_projection(const FieldReader& fields, const Model& model,
                                                  const Vector& ids) {
  const auto kind = static_cast<MapKind>(fields.choice(model_field::map_kind, map_kind_names));
  if (kind == MapKind::interpolation) {
    return nullptr;
  }
  const auto projection = std::make_shared<Projection>();
  Normalization& normalization = projection->normalization;
  Index inputs = model.features.width();
  if (model.distance.metric != Metric::precomputed || kind == MapKind::linear) {
    normalization.offset = fields.numbers(projection_field::offset, inputs);
    normalization.scale = fields.numbers(projection_field::scale, inputs);
  }
  normalization.unit_rows = model.distance.metric == Metric::cosine;
  normalization.unit = fields.number(projection_field::unit);
  if (kind == MapKind::kernel) {
    read_kernel(fields, model, ids, *projection);
    inputs = size_of(projection->landmarks);
  }
  const Index axes = model.coordinates.cols();
  const RowVector weights = fields.numbers(projection_field::weights, inputs * axes);
  projection->weights = Eigen::Map<const Matrix>(weights.data(), inputs, axes);
  projection->bias = fields.numbers(projection_field::bias, axes);
  return projection;
}

}  // namespace

void FieldReader::reject(const char* name) const {
  throw InputError("The Model's field data " + in_quotes(name) + " is missing or damaged. " +
                   remedy_);
}

Names FieldReader::texts(const char* name) const {
  Names values = stored_texts(name);
  if (values.empty()) {
    reject(name);
  }
  return values;
}

int FieldReader::choice(const char* name, const Names& choices) const {
  const auto found = std::find(choices.begin(), choices.end(), texts(name).front());
  if (found == choices.end()) {
    reject(name);
  }
  return static_cast<int>(found - choices.begin());
}

RowVector FieldReader::numbers(const char* name, std::optional<Index> count) const {
  const std::vector<double> stored = stored_numbers(name);
  const auto values = RowVector::Map(stored.data(), size_of(stored));
  if (stored.empty() || (count && values.size() != *count) || !values.allFinite()) {
    reject(name);
  }
  return values;
}

int FieldReader::integer(const char* name, int low, int high) const {
  const double value = number(name);
  if (value < low || value > high) {
    reject(name);
  }
  return static_cast<int>(value);
}

int read_format(const FieldReader& fields) {
  const int version =
      fields.integer(model_field::format_version, 1, std::numeric_limits<int>::max());
  if (version > format_version) {
    throw InputError("The Model has format " + std::to_string(version) +
                     ", but this release reads formats up to " + std::to_string(format_version) +
                     ". Update ManifoldLearning.");
  }
  return version;
}

std::shared_ptr<const FlatGround> read_ground(const FieldReader& fields) {
  if (read_format(fields) == 1) {
    return nullptr;
  }
  const auto kind = static_cast<GroundKind>(fields.choice(ground_field::kind, ground_kind_names));
  if (kind == GroundKind::none) {
    return nullptr;
  }
  const auto rows = [&](const char* name, Index width, std::optional<Index> count) {
    const RowVector values = fields.numbers(name);
    if (values.size() != width * count.value_or(values.size() / width)) {
      fields.reject(name);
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
    fields.reject(ground_field::triangles);
  }
  ground.triangles.resize(corners.rows());
  Eigen::Map<IdMatrix>(ground.triangles[0].data(), corners.rows(), 3) = corners.cast<Id>();
  return flat;
}

void complete_model(const FieldReader& fields, const std::vector<int>& widths, const Vector& ids,
                    Model& model) {
  if (model.ground && model.features.width() != 3) {
    fields.reject(model_field::feature_names);
  }
  // A row without a place, such as that of a blanked point, was not fitted.
  std::vector<Id> unplaced;
  for (Id row = 0; row < model.coordinates.rows(); ++row) {
    if (!model.coordinates.row(row).allFinite()) {
      unplaced.push_back(row);
    }
  }
  model.features.hide(std::move(unplaced));
  model.distance = read_distance(fields, widths);
  model.projection = read_projection(fields, model, ids);
}

}  // namespace manifold
