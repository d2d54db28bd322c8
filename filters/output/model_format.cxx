#include "output/model_format.h"

#include <vtkFieldData.h>
#include <vtkIntArray.h>

#include "arrays/arrays.h"

namespace manifold::support {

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

}  // namespace manifold::support
