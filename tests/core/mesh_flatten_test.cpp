#include "core/methods/surface/membrane.h"
#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

TEST(Membrane, ForcesAndStiffnessMatchFiniteDifferences) {
  const Membrane membrane(Face{{0, 1, 2}, 2, {3, 5, 4}});
  const Membrane::Corners rest{{{0, 0}, {3, 0}, {0, 4}}};
  const Membrane::Corners strained{{{0.3, -0.2}, {2.5, 0.9}, {-1, 5}}};
  const auto moved = [](Membrane::Corners corners, int entry, double by) {
    corners[entry / 2][entry % 2] += by;
    return corners;
  };
  constexpr double step = 1e-6;
  EXPECT_NEAR(membrane.energy(rest), 0, 1e-20);
  for (int entry = 0; entry < 6; ++entry) {
    const double drop = membrane.energy(moved(strained, entry, -step)) -
                        membrane.energy(moved(strained, entry, step));
    EXPECT_NEAR(membrane.forces(strained)[entry / 2][entry % 2], drop / (2 * step), 1e-7);
    for (int other = 0; other < 6; ++other) {
      EXPECT_NEAR(membrane.stiffness<3>(rest)(entry, other),
                  membrane.forces(moved(rest, entry, -step))[other / 2][other % 2] / step, 1e-5);
    }
  }
}

TEST(FlattenSurface, UnrollsASheetThatOverlapsItself) {
  const Flat flat(grid(cylinder(20, 100, 2.5), 150, 20));
  const double length = 150 * 40 * std::sin(2.5 * full_turn / 300);
  EXPECT_LT(flat.strain, exact);
  EXPECT_NEAR((flat.map.row(150) - flat.map.row(0)).norm(), length, 1e-4);
  EXPECT_NEAR((flat.map.bottomRows(1) - flat.map.row(0)).norm(), std::hypot(length, 100), 1e-4);
}

TEST(FlattenSurface, KeepsALongStripStraight) {
  const Flat flat(grid(cylinder(100, 1, 3), 2000, 1));
  const double length = 2000 * 200 * std::sin(3 * full_turn / 4000);
  EXPECT_NEAR((flat.map.row(2000) - flat.map.row(0)).norm() / length, 1, exact);
}

TEST(FlattenSurface, UnrollsAPerforatedSheet) {
  const auto punched = [](Id column, Id row) { return column % 3 == 1 && row % 3 == 1; };
  EXPECT_LT(Flat(grid(cylinder(1, 9, 1.5), 120, 120, Wrap::none, punched)).strain, exact);
}

TEST(FlattenSurface, StrainsAHemisphereLessThanTheEquidistantMap) {
  const Shape dome = grid(sphere(0, full_turn / 4), 48, 12, Wrap::columns);
  const Flat flat(dome);
  EXPECT_EQ(flat.flipped, 0);
  EXPECT_NEAR(flat.area / full_turn, 1, 0.1);
  // That map keeps the meridians and stretches the parallels, a third of the edges, by a / sin a.
  double squares = 0;
  for (int row = 1; row <= 12; ++row) {
    squares += std::pow(row * full_turn / 48 / std::sin(row * full_turn / 48) - 1, 2);
  }
  EXPECT_LT(flat.strain, std::sqrt(squares / 36));
}

TEST(FlattenSurface, FlipsNothingOnALongFinger) {
  const Chart finger = [](double u, double v) {
    return cylinder(std::min(1.0, 150 * v), 150)(u, v);
  };
  const Shape shape = grid(finger, 8, 300, Wrap::columns);
  ASSERT_FALSE(shape.needs_seam());
  EXPECT_EQ(Flat(shape).flipped, 0);
}

TEST(FlattenSurface, IsFreeOfUnitsAndPose) {
  Shape shape = grid(bumps, 25, 20);
  const Flat first(shape);
  const Eigen::Matrix3d rotation(Eigen::AngleAxisd(1, Point(1, 2, 3).normalized()));
  shape.points = 1e-9 * ((shape.points * rotation).array() + 100);
  const Flat second(shape);
  const auto radii = [](const Matrix& map) -> Vector {
    return (map.rowwise() - map.row(0)).rowwise().norm();
  };
  EXPECT_LT((radii(first.map) - 1e9 * radii(second.map)).cwiseAbs().maxCoeff(), 1e-6);
}

TEST(FlattenSurface, IsTheSameOnAnyThreads) {
  const Shape shape = grid(bumps, 100, 100);
  const auto flatten = [&] { return Flat(shape).map; };
  EXPECT_EQ(on_threads(5, flatten), on_threads(1, flatten));
}

TEST(FlattenSurface, GivesATriangleOfNoAreaSome) {
  Shape shape;
  for (const Point& point : {Point(0, 0, 0), {2, 0, 0}, {1, 0, 0}, {1, 1, 0}, {1, 0, -1}}) {
    shape.add_point(point);
  }
  for (const std::vector<Id>& corners :
       {std::vector<Id>{0, 1, 2}, {0, 2, 3}, {2, 1, 3}, {1, 0, 4}}) {
    shape.add_polygon(corners);
  }
  const Flat flat(shape);
  EXPECT_EQ(flat.flipped, 0);
  EXPECT_LT(flat.strain, least_thickness);
}

TEST(FlattenSurface, LaysSeparatePatchesSideBySide) {
  Shape shape = grid(plane, 3, 3);
  shape.append(grid(bumps, 3, 3));
  shape.points.bottomRows(16).col(2).array() += 0.1;
  const Matrix map = shape.flatten({}).coordinates;
  EXPECT_LT(map.topRows(16).col(0).maxCoeff(), map.bottomRows(16).col(0).minCoeff());
}

TEST(FlattenSurface, RefusesAClosedSurface) {
  const Shape ball = grid(sphere(), 8, 6, Wrap::columns);
  EXPECT_THROW(Flat(ball, ball.prepare()), SolverError);
}

TEST(FlattenSurface, StopsWhenAsked) {
  const Shape shape = grid(bumps, 10, 10);
  const Progress abort([](const char* /*phase*/, double /*fraction*/) { return false; });
  EXPECT_THROW(map_of(shape.points, shape.prepare(), abort), Aborted);
}

TEST(PolygonDistortion, MeasuresAreaAndAngle) {
  const Shape square = grid(plane, 1, 1);
  const Shape sheared = grid([](double u, double v) { return Point(0, 2 * u + v, v); }, 1, 1);
  const Distortion found = polygon_distortion(square.cells.polygons, square.points, sheared.points);
  EXPECT_NEAR(found.area[0], 2, 1e-12);
  EXPECT_NEAR(found.angle[0], 45, 1e-12);
}

TEST(PolygonDistortion, IgnoresTheRoundOffAtAPole) {
  const Shape ball = grid(sphere(), 12, 8, Wrap::columns);
  const Matrix rounded = (ball.points * 1e12).array().round() / 1e12;
  EXPECT_LT(polygon_distortion(ball.cells.polygons, ball.points, rounded).angle.maxCoeff(), 1e-6);
}

TEST(PolygonDistortion, ReportsNoneForAPolygonOfNoArea) {
  const Shape line = grid([](double u, double v) { return Point(u + v, 0, 0); }, 1, 1);
  const Distortion found =
      polygon_distortion(line.cells.polygons, line.points, grid(plane, 1, 1).points);
  EXPECT_EQ(found.area[0], 1);
  EXPECT_EQ(found.angle[0], 0);
}

}  // namespace
}  // namespace manifold::mesh_shapes
