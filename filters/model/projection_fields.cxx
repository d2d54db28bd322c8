#include "model/projection_fields.h"

#include <vtkFieldData.h>
#include <vtkIdTypeArray.h>

#include <unordered_map>

#include "core/project.h"
#include "support/arrays.h"

namespace manifold::model {
namespace {

using namespace support;

/// Always written, so that fields passed on from an earlier embedding are never taken for its own.
constexpr const char* mapping_field = "Mapping";
enum Mapping { interpolation, linear, kernel };
const Names mapping_names{"Interpolation", "Linear", "Kernel"};

/// In the order of `KernelType`.
const Names kernel_names{"Linear", "Polynomial", "Gaussian"};

namespace field {
constexpr const char* offset = "ProjectionOffset";
constexpr const char* scale = "ProjectionScale";
constexpr const char* unit = "ProjectionUnit";
constexpr const char* weights = "ProjectionWeights";
constexpr const char* bias = "ProjectionBias";
constexpr const char* landmarks = "LandmarkIds";
constexpr const char* radii = "LandmarkSquaredRadii";
constexpr const char* kernel = "Kernel";
constexpr const char* width = "KernelWidth";
constexpr const char* degree = "KernelDegree";
}  // namespace field

void write_kernel(const Projection& projection, const std::vector<vtkIdType>& ids,
                  vtkFieldData* fields) {
  const Kernel& kernel = projection.kernel;
  fields->AddArray(
      to_array<vtkIdTypeArray>(field::landmarks, as_column(ids)(as_column(projection.landmarks))));
  fields->AddArray(to_array(field::radii, kernel.squared_radii.transpose()));
  fields->AddArray(to_text_array(field::kernel, {kernel_names[static_cast<int>(kernel.type)]}));
  fields->AddArray(
      to_array(field::width, Vector::Constant(1, kernel.width * projection.normalization.unit)));
  fields->AddArray(to_array(field::degree, Vector::Constant(1, kernel.degree)));
}

void read_kernel(const Fields& fields, const Model& model, const Vector& ids,
                 Projection& projection) {
  std::unordered_map<double, Id> row_of;
  const RowVector landmarks = fields.numbers(field::landmarks);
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
  projection.kernel = {static_cast<KernelType>(fields.choice(field::kernel, kernel_names)),
                       fields.number(field::width) / projection.normalization.unit,
                       fields.integer(field::degree, 1, degree_limit),
                       fields.numbers(field::radii, landmarks.size())};
  if (!std::isnormal(projection.kernel.width)) {
    Fields::reject(field::width);
  }
}

}  // namespace

void write_projection(const Projection* projection, const std::vector<vtkIdType>& ids,
                      vtkFieldData* fields) {
  const Mapping mapping = !projection                     ? interpolation
                          : projection->landmarks.empty() ? linear
                                                          : kernel;
  fields->AddArray(to_text_array(mapping_field, {mapping_names[mapping]}));
  if (mapping == interpolation) {
    return;
  }
  const Normalization& normalization = projection->normalization;
  if (normalization.offset.size() > 0) {
    fields->AddArray(to_array(field::offset, normalization.offset.transpose()));
    fields->AddArray(to_array(field::scale, normalization.scale.transpose()));
  }
  fields->AddArray(to_array(field::unit, Vector::Constant(1, normalization.unit)));
  fields->AddArray(to_array(field::weights, projection->weights));
  fields->AddArray(to_array(field::bias, projection->bias.transpose()));
  if (mapping == kernel) {
    write_kernel(*projection, ids, fields);
  }
}

std::shared_ptr<const Projection> read_projection(const Fields& fields, const Model& model,
                                                  const Vector& ids) {
  const int mapping = fields.choice(mapping_field, mapping_names);
  if (mapping == interpolation) {
    return nullptr;
  }
  const auto projection = std::make_shared<Projection>();
  Normalization& normalization = projection->normalization;
  Index inputs = model.features.width();
  if (model.distance.metric != Metric::precomputed || mapping == linear) {
    normalization.offset = fields.numbers(field::offset, inputs);
    normalization.scale = fields.numbers(field::scale, inputs);
  }
  normalization.unit_rows = model.distance.metric == Metric::cosine;
  normalization.unit = fields.number(field::unit);
  if (mapping == kernel) {
    read_kernel(fields, model, ids, *projection);
    inputs = size_of(projection->landmarks);
  }
  const Index axes = model.coordinates.cols();
  const RowVector weights = fields.numbers(field::weights, inputs * axes);
  projection->weights = Eigen::Map<const Matrix>(weights.data(), inputs, axes);
  projection->bias = fields.numbers(field::bias, axes);
  return projection;
}

}  // namespace manifold::model
