#include "core/methods/surface/ground_map.h"

#include "core/mesh/scan/footing.h"

namespace manifold {

GroundMap::GroundMap(const FlatGround& flat, bool is_inverse)
    : flat_(flat),
      plane_(is_inverse ? Ground::of(leading_columns(flat.map, 3), flat.ground.triangles, false)
                        : Ground()),
      from_(is_inverse ? plane_ : flat.ground),
      search_(from_.vertices, from_.triangles) {}

GroundMap::Carried GroundMap::carry(const Matrix& points) const {
  constexpr Index points_per_task = 256;
  const bool is_inverse = &from_ == &plane_;
  Matrix feet = points;
  if (is_inverse) {
    feet.col(2) *= 0;
  }
  std::vector<Id> starts(points.rows(), no_id);
  const auto start = [&](Index point) {
    if (feet.row(point).allFinite()) {
      const Id triangle = search_.nearest_if_close(feet.row(point));
      starts[point] = triangle == no_id ? no_id : from_.triangles[triangle][0];
    }
  };
  parallel_each(points.rows(), start, points_per_task);
  const Footing footing = find_footing(from_, feet, std::move(starts));
  const Ground& ground = flat_.ground;
  Carried carried{Matrix::Constant(points.rows(), 3, NAN), footing.distances};
  parallel_each(points.rows(), [&](Index point) {
    const Id triangle = footing.triangles[point];
    if (triangle == no_id) {
      return;
    }
    const Eigen::Vector3d weights = footing.weights.row(point);
    const auto [a, b, c] = ground.triangles[triangle];
    if (is_inverse) {
      const double height = points(point, 2) + ground.bulge(triangle, weights);
      carried.values.row(point) =
          weights[0] * position(ground.vertices, a) + weights[1] * position(ground.vertices, b) +
          weights[2] * position(ground.vertices, c) + height * ground.upright(triangle, weights);
    } else {
      const Matrix& map = flat_.map;
      const Point2 foot =
          weights[0] * place(map, a) + weights[1] * place(map, b) + weights[2] * place(map, c);
      carried.values.row(point) << foot.x(), foot.y(), footing.heights[point];
    }
  });
  return carried;
}

}  // namespace manifold
