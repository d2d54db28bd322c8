#include "core/mesh/shape/distortion.h"

#include <Eigen/Geometry>

#include "core/base/parallel.h"
#include "core/mesh/shape/triangle_shape.h"
#include "core/mesh/shape/triangulate.h"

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

/// The change of area and the largest of an angle. What is only round-off before has no change.
std::pair<double, double> measure(Span<const Id> corners, const Matrix& before,
                                  const Matrix& after) {
  const Index count = corners.size();
  const auto side = [&](Index corner) {
    return distance_between(before, corners[corner % count], corners[(corner + 1) % count]);
  };
  double longest = 0;
  for (Index corner = 0; corner < count; ++corner) {
    longest = std::max(longest, side(corner));
  }
  const Eigen::Vector3d old_normal = area_vector(before, corners);
  const Eigen::Vector3d new_normal = area_vector(after, corners);
  if (old_normal.norm() <= vanishing_side * longest * longest) {
    return {1, 0};
  }
  const double ratio = new_normal.norm() / old_normal.norm();
  double largest = std::isnan(ratio) ? ratio : 0;
  for (Index corner = 0; corner < count; ++corner) {
    if (std::min(side(corner), side(corner + count - 1)) > vanishing_side * longest) {
      largest = std::max(largest, std::abs(inner_angle(after, corners, corner, new_normal) -
                                           inner_angle(before, corners, corner, old_normal)));
    }
  }
  return {ratio, largest * 180 / pi};
}

}  // namespace

Distortion polygon_distortion(const Lists<Id>& polygons, const Matrix& before,
                              const Matrix& after) {
  Distortion distortion{Vector(polygons.size()), Vector(polygons.size())};
  parallel_each(polygons.size(), [&](Index polygon) {
    std::tie(distortion.area[polygon], distortion.angle[polygon]) =
        measure(polygons[polygon], before, after);
  });
  return distortion;
}

}  // namespace manifold
