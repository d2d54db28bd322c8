#include "model/stored_projection.h"

#include <unordered_map>

#include "core/api/project.h"
#include "output/projection_format.h"

namespace manifold::model {
namespace {

using namespace support;

void read_kernel(const Fields& fields, const Model& model, const Vector& ids,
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
      reject_field(name);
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

}  // namespace

std::shared_ptr<const Projection> read_projection(const Fields& fields, const Model& model,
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

}  // namespace manifold::model
