#include "core/api/model_writing.h"

namespace manifold {
namespace {

using Fields = std::vector<ModelField>;

Matrix number(double value) { return Matrix::Constant(1, 1, value); }

IdMatrix integer(int value) { return IdMatrix::Constant(1, 1, value); }

Matrix column(const RowVector& values) { return values.transpose(); }

template <class Choice>
Names name_of(Choice choice, const Names& names) {
  return {names.at(static_cast<int>(choice))};
}

void write_distance(const StoredDistance& distance, Fields& fields) {
  fields.push_back({model_field::metric, name_of(distance.options.metric, metric_names)});
  const int standardize =
      distance.scales_by_units ? automatic_scaling : static_cast<int>(distance.options.standardize);
  fields.push_back({model_field::standardize, integer(standardize)});
  if (distance.array_count > 0) {
    Matrix factors = Matrix::Ones(distance.array_count, 1);
    std::copy(distance.factors.begin(), distance.factors.end(), factors.data());
    fields.push_back({model_field::feature_scales, factors});
  }
}

void write_kernel(const Projection& projection, const SampleIdColumn& ids, Fields& fields) {
  namespace field = projection_field;
  const Kernel& kernel = projection.kernel;
  fields.push_back({field::landmarks, SampleIdColumn(ids(projection.landmarks))});
  fields.push_back({field::kernel, name_of(kernel.type, kernel_names)});
  if (projection.is_local()) {
    fields.push_back({field::cauchy_scale, number(projection.cauchy_scale)});
    return;
  }
  fields.push_back({field::radii, column(kernel.squared_radii)});
  fields.push_back({field::width, number(kernel.width * projection.normalization.unit)});
  fields.push_back({field::degree, number(kernel.degree)});
}

void write_projection(const std::optional<Projection>& projection, const SampleIdColumn& ids,
                      Fields& fields) {
  namespace field = projection_field;
  const MapKind kind = !projection                     ? MapKind::interpolation
                       : projection->landmarks.empty() ? MapKind::linear
                                                       : MapKind::kernel;
  fields.push_back({model_field::map_kind, name_of(kind, map_kind_names)});
  if (!projection) {
    return;
  }
  const Normalization& normalization = projection->normalization;
  if (normalization.offset.size() > 0) {
    fields.push_back({field::offset, column(normalization.offset)});
    fields.push_back({field::scale, column(normalization.scale)});
  }
  fields.push_back({field::unit, number(normalization.unit)});
  fields.push_back({field::weights, projection->weights});
  fields.push_back({field::bias, column(projection->bias)});
  if (kind == MapKind::kernel) {
    write_kernel(*projection, ids, fields);
  }
}

void write_ground(const std::optional<FlatGround>& flat, Fields& fields) {
  namespace field = ground_field;
  const GroundKind kind = !flat                    ? GroundKind::none
                          : flat->ground.is_smooth ? GroundKind::smooth
                                                   : GroundKind::faceted;
  fields.push_back({field::kind, name_of(kind, ground_kind_names)});
  if (!flat) {
    return;
  }
  const Ground& ground = flat->ground;
  fields.push_back({field::vertices, ground.vertices});
  fields.push_back({field::normals, ground.normals});
  fields.push_back({field::map, flat->map});
  fields.push_back({field::triangles, IdMatrix(IdMatrix::Map(ground.triangles[0].data(),
                                                             size_of(ground.triangles), 3))});
  fields.push_back({field::keeps_height, integer(flat->keeps_height)});
}

}  // namespace

std::vector<ModelField> model_fields(const Outcome& outcome, const StoredDistance& distance,
                                     const SampleIdColumn& ids) {
  Fields fields{{model_field::format_version, integer(format_version)}};
  write_distance(distance, fields);
  fields.push_back({model_field::map_origin, column(outcome.origin)});
  write_projection(outcome.projection, ids, fields);
  write_ground(outcome.ground, fields);
  return fields;
}

}  // namespace manifold
