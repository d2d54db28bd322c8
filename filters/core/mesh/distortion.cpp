#include <Eigen/Geometry>

#include "core/base/parallel.h"
#include "core/mesh/triangulate.h"

namespace manifold {
namespace {

/// The angle inside the polygon at a corner: more than pi where it is concave.
double inner_angle(const Matrix& points, Span<const Id> corners, Index corner,
                   const Eigen::Vector3d& normal) {
  const Index count = corners.size();
  const Eigen::Vector3d here = position(points, corners[corner]);
  const Eigen::Vector3d out = position(points, corners[(corner + 1) % count]) - here;
  const Eigen::Vector3d back = position(points, corners[(corner + count - 1) % count]) - here;
  const double angle = angle_between(out, back);
  return out.cross(back).dot(normal) < 0 ? 2 * pi - angle : angle;
}

}  // namespace

Distortion polygon_distortion(const Lists<Id>& polygons, const Matrix& before,
                              const Matrix& after) {
  Distortion distortion{Vector::Ones(polygons.size()), Vector::Zero(polygons.size())};
  parallel_each(polygons.size(), [&](Index polygon) {
    const Span<const Id> corners = polygons[polygon];
    const Eigen::Vector3d old_normal = area_vector(before, corners);
    const Eigen::Vector3d new_normal = area_vector(after, corners);
    if (old_normal.norm() == 0) {
      return;
    }
    distortion.area[polygon] = new_normal.norm() / old_normal.norm();
    double largest = std::isnan(distortion.area[polygon]) ? distortion.area[polygon] : 0;
    for (Index corner = 0; corner < corners.size(); ++corner) {
      largest = std::max(largest, std::abs(inner_angle(after, corners, corner, new_normal) -
                                           inner_angle(before, corners, corner, old_normal)));
    }
    distortion.angle[polygon] = largest * 180 / pi;
  });
  return distortion;
}

}  // namespace manifold
