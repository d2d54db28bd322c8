#include <random>

#include "core/mesh/shape/overlap.h"
#include "core/playback/rotations.h"
#include "core/playback/turning.h"
#include "map_shapes.h"
#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

/// The quads of a result, with figures that are worked out without the code under test.
struct Shown {
  Shown(const Shape& shape, const Outcome& outcome, double time = 1)
      : start(outcome.player.at(0).positions),
        places(outcome.player.at(time).positions),
        corners(outcome.seam.corners.empty() ? shape.cells.polygons.items : outcome.seam.corners) {}

  [[nodiscard]] Point corner(std::size_t quad, int index) const {
    return places.row(corners[quad + index % 4]);
  }
  [[nodiscard]] Point normal(std::size_t quad) const {
    return (corner(quad, 2) - corner(quad, 0)).cross(corner(quad, 3) - corner(quad, 1));
  }
  [[nodiscard]] Point size() const {
    return places.colwise().maxCoeff() - places.colwise().minCoeff();
  }

  [[nodiscard]] double strain() const {
    double squares = 0;
    for (std::size_t item = 0; item < corners.size(); ++item) {
      const Id from = corners[item];
      const Id to = corners[item / 4 * 4 + (item + 1) % 4];
      if (const double rest = (start.row(from) - start.row(to)).norm(); rest > 1e-9) {
        squares += std::pow((places.row(from) - places.row(to)).norm() / rest - 1, 2);
      }
    }
    return std::sqrt(squares / static_cast<double>(corners.size()));
  }

  /// The number of quads whose centre lies in another.
  [[nodiscard]] int covered() const {
    int count = 0;
    for (std::size_t quad = 0; quad < corners.size(); quad += 4) {
      const Point centre =
          (corner(quad, 0) + corner(quad, 1) + corner(quad, 2) + corner(quad, 3)) / 4;
      for (std::size_t other = 0; other < corners.size(); other += 4) {
        int turns = 0;
        for (int side = 0; side < 4; ++side) {
          turns += (corner(other, side) - centre).cross(corner(other, side + 1) - centre).z() > 0
                       ? 1
                       : -1;
        }
        count += other != quad && std::abs(turns) == 4 && normal(other).norm() > 1e-9 ? 1 : 0;
      }
    }
    return count;
  }

  Matrix start;
  Matrix places;
  std::vector<Id> corners;
};

Point ramp(double u, double v) {
  const double angle = 1.3 * full_turn * u;
  return {(2 + v) * std::cos(angle), (2 + v) * std::sin(angle), 0.15 * angle};
}

/// A ball, a cup, a tube or a ring with random bumps.
Shape lumpy_shape(unsigned seed) {
  const Matrix waves = 2 * map_shapes::noise(4, 3, seed);
  const std::array<std::pair<Chart, Wrap>, 4> kinds{{{sphere(0.01, 3.13), Wrap::columns},
                                                     {sphere(0.01, 2.2), Wrap::columns},
                                                     {cylinder(1, 3), Wrap::columns},
                                                     {torus, Wrap::both}}};
  const auto& [chart, wrap] = kinds[seed % 4];
  Shape shape = grid(chart, 30, 24, wrap);
  for (auto point : shape.points.rowwise()) {
    point *= 1 + 0.05 * (waves * point.transpose()).array().sin().sum();
  }
  return shape;
}

TEST(Overlap, IsTheAreaThatTwoTrianglesShare) {
  const Surface two({{0, 1, 2}, {3, 4, 5}}, 6);
  Matrix map(6, 2);
  map << 0, 0, 2, 0, 0, 2, 1, 0, 3, 0, 1, 2;
  EXPECT_NEAR(overlap_area(two, map), 0.5, 1e-12);
  EXPECT_EQ(border_overlaps(two, map).size(), 2);
  map.bottomRows(3) << 2, 0, 2, 2, 0, 2;
  EXPECT_TRUE(border_overlaps(two, map).empty());
}

TEST(Charts, CutARampInTwoAndKeepItsLengths) {
  const Shape shape = grid(ramp, 80, 5);
  const Outcome flat = shape.flatten({});
  EXPECT_EQ(*std::max_element(flat.components.begin(), flat.components.end()), 1);
  EXPECT_EQ(flat.seam.copied_rows.size(), 6);
  EXPECT_EQ(Shown(shape, flat).covered(), 0);
  EXPECT_LT(Shown(shape, flat).strain(), 1e-3);
}

TEST(Charts, HoldTheStrainWithoutOverlapOnRandomShapes) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Shape shape = lumpy_shape(seed);
    const double limit = 0.03 + 0.02 * (seed % 3);
    const Outcome flat = shape.flatten(as_surface(limit));
    EXPECT_TRUE(flat.warnings.empty());
    // The limit is for the triangles, whose diagonals count too.
    EXPECT_LT(Shown(shape, flat).strain(), 1.2 * limit);
    EXPECT_EQ(Shown(shape, flat).covered(), 0);
    EXPECT_EQ(Shown(shape, shape.flatten(in_plane())).covered(), 0);
  }
}

TEST(Charts, LeaveAGentleSheetWhole) {
  EXPECT_TRUE(grid(sphere(0.01, 0.9), 30, 10, Wrap::columns)
                  .flatten(as_surface())
                  .seam.copied_rows.empty());
}

TEST(Charts, SayWhenTheStrainIsOutOfReach) {
  const Outcome flat = lumpy_shape(0).flatten(as_surface(1e-12));
  ASSERT_EQ(flat.warnings.size(), 1);
  EXPECT_EQ(flat.warnings[0].cause, Warning::Cause::uncut_strain);
}

TEST(Charts, AreTheSameForAnyThreadCount) {
  const Shape shape = lumpy_shape(3);
  const auto flatten = [&] { return shape.flatten(as_surface(0.03)).player.at(0.7).positions; };
  EXPECT_EQ(on_threads(1, flatten), on_threads(3, flatten));
}

TEST(Charts, KeepTheCutsOfAnotherStep) {
  const Outcome first = lumpy_shape(2).flatten(as_surface(0.05));
  const Shape later = lumpy_shape(6);
  EXPECT_NE(later.flatten(as_surface(0.05)).seam.corners, first.seam.corners);
  const Outcome kept =
      deform({Features(later.points), later.cells, {}, first.coordinates, first.seam.edges},
             as_surface(0.05));
  EXPECT_EQ(kept.seam.corners, first.seam.corners);
}

TEST(Pose, ShowsTheOutsideOfATubeWithItsAxisAlongX) {
  for (const double height : {2, 20}) {
    for (const double turns : {1, -1}) {
      const Shape tube = grid(cylinder(1, height, turns), 60, 8, Wrap::columns);
      DeformationOptions options = as_surface();
      const Shown outside(tube, tube.flatten(options));
      EXPECT_NEAR(outside.size().x(), height, 1e-4);
      EXPECT_GT(turns * outside.normal(0).z(), 0);
      options.surface.shows_inside = true;
      EXPECT_LT(turns * Shown(tube, tube.flatten(options)).normal(0).z(), 0);
    }
  }
}

TEST(Pose, SquaresUpABlankOrFollowsTheUser) {
  const Shape blank = grid(cylinder(1, 3, 5 / full_turn), 100, 6, Wrap::none,
                           [](Id column, Id row) { return column > 40 && row > 2; });
  DeformationOptions options = as_surface();
  const Outcome squared = blank.flatten(options);
  EXPECT_NEAR(std::abs(squared.coordinates(100, 0) - squared.coordinates(0, 0)), 5, 1e-3);
  EXPECT_NEAR(squared.coordinates(100, 1), squared.coordinates(0, 1), 1e-4);
  options.surface.x_direction = {0, 0, -1};
  options.surface.origin = {1, 0, 0};
  const Matrix places = blank.flatten(options).player.at(1).positions;
  EXPECT_LT(places.row(0).norm(), 1e-9);
  EXPECT_LT((places.row(6 * 101) - Eigen::RowVector3d(-3, 0, 0)).norm(), 1e-4);
}

TEST(Unbending, UnrollsARollAtTrueSize) {
  const Shape roll = grid(cylinder(1, 3, 2.5), 200, 10);
  const Outcome flat = roll.flatten({});
  for (const double time : {0.1, 0.37, 0.5, 0.9}) {
    const Shown shown(roll, flat, time);
    EXPECT_LT(shown.strain(), 0.01);
    // Each quad is bent from the next by the share of the way that is left.
    const double left = 1 - flat.player.iteration_at(time) / 40;
    double bend = 0;
    for (std::size_t quad = 0; quad < 199; ++quad) {
      bend += angle_between(shown.normal(4 * (1000 + quad)), shown.normal(4 * (1001 + quad)));
    }
    EXPECT_NEAR(bend, left * 2.5 * full_turn, 0.5);
  }
}

TEST(Unbending, StrainsNoFrameMuchMoreThanTheResult) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Shape shape = lumpy_shape(seed);
    const Outcome flat = shape.flatten(as_surface());
    for (const double time : {0.25, 0.5, 0.75, 0.99}) {
      EXPECT_LT(Shown(shape, flat, time).strain(), Shown(shape, flat).strain() + 0.1) << seed;
    }
  }
}

TEST(Turning, TakesTangentsAndNormalsAlongOnEveryFrame) {
  const Shape arch = grid(cylinder(1, 2, 0.6), 60, 10);
  const Outcome flat = arch.flatten({});
  const Turning turning(flat.player, flat.edges);
  for (const double time : {0.5, 1.0}) {
    const Matrix places = flat.player.at(time).positions;
    const Matrix overlaps =
        flat.player.carry(turning.rotations(flat.player.of_samples(time).positions));
    for (Id point = 5 * 61 + 1; point < 6 * 61 - 1; ++point) {
      const Eigen::Matrix3d rotation =
          best_rotation(overlaps.row(point).reshaped(3, 3).transpose());
      const Point outward(arch.points(point, 0), arch.points(point, 1), 0);
      const Point along = (places.row(point + 1) - places.row(point - 1)).normalized();
      const Point up = (places.row(point + 61) - places.row(point - 61)).normalized();
      EXPECT_LT((rotation * Point::UnitZ().cross(outward) - along).norm(), 0.02);
      EXPECT_LT((rotation * outward - along.cross(up)).norm(), 0.02);
    }
  }
}

}  // namespace
}  // namespace manifold::mesh_shapes
