#include "core/mesh/scan/ground.h"

#include <Eigen/Geometry>
#include <utility>

#include "core/base/subset.h"

namespace manifold {
namespace {

using Eigen::Vector3d;

Vector3d inside(const Vector3d& weights) { return weights.cwiseMax(0) / weights.cwiseMax(0).sum(); }

}  // namespace

Ground Ground::of(Matrix vertices, std::vector<Triangle> triangles, bool is_smooth) {
  Ground ground{std::move(vertices), std::move(triangles), {}, is_smooth};
  const Matrix& points = ground.vertices;
  if (points.cols() != 3) {
    return ground;
  }
  ground.normals.setZero(points.rows(), 3);
  for (const Triangle& triangle : ground.triangles) {
    const Vector3d normal = normal_of(points, triangle);
    const double doubled_area = normal.norm();
    for (int corner = 0; corner < 3 && doubled_area > 0; ++corner) {
      const Vector3d base = position(points, triangle[corner]);
      const Vector3d out = position(points, triangle[(corner + 1) % 3]) - base;
      const Vector3d back = position(points, triangle[(corner + 2) % 3]) - base;
      ground.normals.row(triangle[corner]).head<3>() +=
          angle_of(doubled_area, out.dot(back)) / doubled_area * normal;
    }
  }
  for (auto normal : ground.normals.rowwise()) {
    normal.normalize();
  }
  return ground;
}

double Ground::usual_side() const {
  return sampled_quantile(size_of(triangles), 0.5, [&](Id triangle) {
    return distance_between(vertices, triangles[triangle][0], triangles[triangle][1]);
  });
}

Vector3d Ground::face_normal(Id triangle) const {
  return normal_of(vertices, triangles[triangle]).normalized();
}

Vector3d Ground::upright(Id triangle, const Vector3d& weights) const {
  // The cosines between a vertex's normal and a triangle's beyond which there is a crease.
  const double least_cosine = is_smooth ? 0.5 : 0.94;
  const Vector3d face = face_normal(triangle);
  const Vector3d shares = inside(weights);
  Vector3d sum = Vector3d::Zero();
  for (int corner = 0; corner < 3; ++corner) {
    const Vector3d normal = position(normals, triangles[triangle][corner]);
    sum += shares[corner] * (normal.dot(face) > least_cosine ? normal : face);
  }
  return sum.normalized();
}

double Ground::bulge(Id triangle, const Vector3d& weights) const {
  const Vector3d shares = inside(weights);
  double sum = 0;
  for (int corner = 0; is_smooth && corner < 3; ++corner) {
    const Id from = triangles[triangle][corner];
    const Id to = triangles[triangle][(corner + 1) % 3];
    // What a chord falls short of its arc.
    sum += shares[corner] * shares[(corner + 1) % 3] / 2 *
           (position(normals, to) - position(normals, from))
               .dot(position(vertices, to) - position(vertices, from));
  }
  return sum;
}

}  // namespace manifold
