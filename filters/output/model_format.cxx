#include "output/model_format.h"

#include <vtkFieldData.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>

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
  fields->AddArray(to_array(field::radii, kernel.squared_radii.transpose()));
  fields->AddArray(to_text_array(field::kernel, {kernel_names[static_cast<int>(kernel.type)]}));
  add_number(fields, field::width, kernel.width * projection.normalization.unit);
  add_number(fields, field::degree, kernel.degree);
}

}  // namespace

void write_ground(const std::optional<FlatGround>& flat, vtkFieldData* fields) {
  const GroundKind kind = !flat                    ? GroundKind::none
                          : flat->ground.is_smooth ? GroundKind::smooth
                                                   : GroundKind::faceted;
  fields->AddArray(to_text_array(ground_field::kind, {ground_kind_names[static_cast<int>(kind)]}));
  if (!flat) {
    return;
  }
  const Ground& ground = flat->ground;
  fields->AddArray(to_array(ground_field::vertices, ground.vertices));
  fields->AddArray(to_array(ground_field::normals, ground.normals));
  fields->AddArray(to_array(ground_field::map, flat->map));
  fields->AddArray(to_array<vtkIntArray>(
      ground_field::triangles,
      Eigen::Map<const IdMatrix>(ground.triangles[0].data(), size_of(ground.triangles), 3)));
  add_integer(fields, ground_field::keeps_height, flat->keeps_height);
}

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
