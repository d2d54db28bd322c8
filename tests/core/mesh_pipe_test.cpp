#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

/// Hexahedra that fill a bar along x, with a unit square for its section.
Shape bar(double length, Id layers) {
  constexpr Id width = 4;
  Shape shape;
  for (Id layer = 0; layer <= layers; ++layer) {
    for (Id y = 0; y < width; ++y) {
      for (Id z = 0; z < width; ++z) {
        const Id last = shape.add_point({length * layer / layers, y / 3.0 - 0.5, z / 3.0 - 0.5});
        if (layer > 0 && y > 0 && z > 0) {
          for (const Id corner : {last, last - 1, last - width, last - width - 1}) {
            shape.cells.solids.items.push_back(corner);
            shape.cells.solids.items.push_back(corner - width * width);
          }
          shape.cells.solids.close_list();
        }
      }
    }
  }
  return shape;
}

Matrix bent(Matrix points, double radius) {
  for (auto point : points.rowwise()) {
    const double angle = point[0] / radius;
    point.head(2) = (radius - point[1]) * Eigen::RowVector2d(std::sin(angle), -std::cos(angle));
  }
  return points;
}

TEST(StraightenPipe, GivesBackTheStraightBar) {
  // An elbow, a half ring of long cells, and a coil that lies on itself.
  for (const auto& [length, layers, radius] :
       {std::tuple(5.0, 30, 3.0), {31.0, 16, 10.0}, {60.0, 200, 4.0}}) {
    const Shape shape = bar(length, layers);
    const Matrix straight = straighten_pipe(bent(shape.points, radius), shape.links());
    ASSERT_EQ(straight.rows(), shape.points.rows());
    // The best fit may turn the bar, but not mirror it.
    const Eigen::Affine3d fit(Eigen::Matrix4d(Eigen::umeyama(
        Eigen::MatrixXd(straight.transpose()), Eigen::MatrixXd(shape.points.transpose()), false)));
    for (Index point = 0; point < straight.rows(); ++point) {
      ASSERT_LT((fit * Point(straight.row(point)) - Point(shape.points.row(point))).norm(),
                0.02 * length);
    }
    EXPECT_LT(straight.rightCols(2).rowwise().norm().maxCoeff(), 1.15 * std::sqrt(0.5));
  }
}

TEST(StraightenPipe, LeavesBlocksStraightBarsAndRings) {
  for (const Shape& shape : {bar(1, 3), bar(3, 9), bar(20, 40), bar(20, 1)}) {
    EXPECT_EQ(straighten_pipe(shape.points, shape.links()).size(), 0);
  }
  Shape ring = bar(5 * full_turn, 60);
  ring.points = bent(ring.points, 5);
  for (Id& corner : ring.cells.solids.items) {
    corner %= 60 * 16;
  }
  EXPECT_EQ(straighten_pipe(ring.points.topRows(60 * 16), ring.links()).size(), 0);
}

}  // namespace
}  // namespace manifold::mesh_shapes
