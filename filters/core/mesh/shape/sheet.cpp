#include "core/mesh/shape/sheet.h"

#include "core/base/parallel.h"

namespace manifold {

Lists<Id> Sheet::faces_by_vertex() const {
  return triangles_by_vertex(vertex_count, size_of(faces),
                             [&](Id face) { return faces[face].corners; });
}

Surface Sheet::surface() const {
  std::vector<Triangle> triangles(faces.size());
  std::transform(faces.begin(), faces.end(), triangles.begin(),
                 [](const Face& face) { return face.corners; });
  return {std::move(triangles), vertex_count};
}

Sheet measure_sheet(const Matrix& points, const std::vector<Triangle>& triangles) {
  Sheet sheet{std::vector<Face>(triangles.size()), points.rows()};
  Vector areas(triangles.size());
  parallel_each(areas.size(), [&](Index face) {
    sheet.faces[face] = {triangles[face], 1, sides_of(points, triangles[face])};
    areas[face] = solid_area_of(sheet.faces[face].sides);
  });
  // Both fine detail and large faces count: half the mass goes by number, half by area.
  const double mean_area = areas.mean();
  for (Index face = 0; face < areas.size(); ++face) {
    sheet.faces[face].mass += static_cast<float>(areas[face] / mean_area);
  }
  return sheet;
}

}  // namespace manifold
