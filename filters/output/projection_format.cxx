#include "output/projection_format.h"

#include <vtkFieldData.h>
#include <vtkIdTypeArray.h>

#include "arrays/arrays.h"
#include "core/api/project.h"

namespace manifold::support {
namespace {

namespace field = projection_field;

MapKind kind_of(const std::optional<Projection>& projection) {
  if (!projection) {
    return MapKind::interpolation;
  }
  return projection->landmarks.empty() ? MapKind::linear : MapKind::kernel;
}

void write_kernel(const Projection& projection, const std::vector<vtkIdType>& ids,
                  vtkFieldData* fields) {
  const Kernel& kernel = projection.kernel;
  fields->AddArray(
      to_array<vtkIdTypeArray>(field::landmarks, as_column(ids)(as_column(projection.landmarks))));
  fields->AddArray(to_text_array(field::kernel, {kernel_names[static_cast<int>(kernel.type)]}));
  if (projection.is_local()) {
    add_number(fields, field::cauchy_scale, projection.cauchy_scale);
    return;
  }
  fields->AddArray(to_array(field::radii, kernel.squared_radii.transpose()));
  add_number(fields, field::width, kernel.width * projection.normalization.unit);
  add_number(fields, field::degree, kernel.degree);
}

}  // namespace

void write_projection(const std::optional<Projection>& projection,
                      const std::vector<vtkIdType>& ids, vtkFieldData* fields) {
  const MapKind kind = kind_of(projection);
  fields->AddArray(to_text_array(model_field::map_kind, {map_kind_names[static_cast<int>(kind)]}));
  if (!projection) {
    return;
  }
  const Normalization& normalization = projection->normalization;
  if (normalization.offset.size() > 0) {
    fields->AddArray(to_array(field::offset, normalization.offset.transpose()));
    fields->AddArray(to_array(field::scale, normalization.scale.transpose()));
  }
  add_number(fields, field::unit, normalization.unit);
  fields->AddArray(to_array(field::weights, projection->weights));
  fields->AddArray(to_array(field::bias, projection->bias.transpose()));
  if (kind == MapKind::kernel) {
    write_kernel(*projection, ids, fields);
  }
}

}  // namespace manifold::support
