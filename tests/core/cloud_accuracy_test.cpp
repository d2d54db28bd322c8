#include "cloud_shapes.h"

namespace manifold::cloud_shapes {
namespace {

void expect_unrolled(const Matrix& flat, double limit = accurate) {
  expect_flattened(rolled(flat), flat, limit);
}

TEST(Sheets, KeepTheirHoles) {
  expect_unrolled(where(sheet(2000, 1), [](double u, double v) {
    return std::hypot(u - 15, v - 10) > 6 && std::hypot(u - 42, v - 10) > 6;
  }));
}

TEST(Sheets, AnAnnulusStaysRound) {
  expect_unrolled(where(box(3000, {40, 40}, 2), [](double u, double v) {
    return std::abs(std::hypot(u - 20, v - 20) - 17) < 3;
  }));
}

TEST(Sheets, TheArmsOfAUStayParallel) {
  expect_unrolled(where(box(2500, {50, 30}, 3),
                        [](double u, double v) { return std::abs(u - 25) > 15 || v < 8; }));
}

TEST(Sheets, ASlitConeBecomesASector) {
  constexpr double sine = 0.4;
  const Matrix polar = mapped(box(1200, {1, 0.8 * full_turn}, 4), [](double u, double v) {
    return std::array{std::sqrt(0.04 + u), v};
  });
  const auto cone = [&](double slant, double angle) {
    return std::array{sine * slant * std::cos(angle), sine * slant * std::sin(angle),
                      slant * std::sqrt(1 - sine * sine)};
  };
  const auto sector = [&](double slant, double angle) {
    return std::array{slant * std::cos(sine * angle), slant * std::sin(sine * angle)};
  };
  expect_flattened(mapped(polar, cone), mapped(polar, sector));
}

TEST(Sheets, ARibbonUntwists) {
  const Matrix flat = box(1200, {30, 2}, 5);
  const auto twisted = [](double u, double v) {
    return std::array{u, (v - 1) * std::cos(0.3 * u), (v - 1) * std::sin(0.3 * u)};
  };
  // Its borders are 4% longer than its middle, so it cannot lie quite flat.
  expect_flattened(mapped(flat, twisted), flat, 3 * accurate);
}

TEST(Sheets, ALongStripHasTwoDimensions) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    SCOPED_TRACE(seed);
    expect_unrolled(box(2000, {200, 3}, seed));
  }
}

TEST(Sheets, DensityMayVary) {
  Matrix flat = box(1500, {1, 20}, 6);
  flat.col(0) = 60 * flat.col(0).array().pow(2.5);
  expect_unrolled(flat);
}

TEST(Sheets, RegularGrids) {
  expect_unrolled(lattice(40, 20, 50, 20));
  expect_unrolled(lattice(100, 12, 50, 20));
}

TEST(Sheets, GridsOfDenseLines) {
  expect_unrolled(lattice(150, 8, 50, 20));
  expect_unrolled(lattice(300, 12, 50, 15));
}

TEST(Sheets, ABandOfMissingSamplesIsNoHinge) {
  for (unsigned seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    expect_unrolled(
        where(sheet(2000, seed), [](double u, double /*v*/) { return std::abs(u - 30) > 1.1; }));
  }
}

TEST(Sheets, StraysDoNotJoinTheLayers) {
  const Matrix flat = sheet(2000, 7);
  const Matrix strays = box(20, {20, 20, 20}, 8).rowwise() - Eigen::RowVector3d(10, 10, 0);
  expect_flattened(stacked(rolled(flat), strays), flat, 2 * accurate);
}

TEST(Sheets, NoiseAddsNoDimension) {
  for (const Index count : {1500, 12000}) {
    const Matrix flat = sheet(count, 9);
    // The noise within the sheet alone is an error of 0.02.
    expect_flattened(rolled(flat) + 0.25 * noise(count, 3, 10), flat, 5 * accurate);
  }
}

TEST(Sheets, ManySamplesAndManyColumns) {
  expect_unrolled(sheet(30000, 11));
  const Matrix flat = sheet(1000, 12);
  expect_flattened(widened(rolled(flat), 60), flat);
}

TEST(Sheets, ALongStripOfManySamplesKeepsItsWidth) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    expect_unrolled(box(40000, {300, 3}, seed), 2 * accurate);
  }
}

TEST(Sheets, NoiseOnOtherAxesDoesNotEnlargeThem) {
  const Matrix flat = sheet(800, 13);
  expect_flattened(widened(rolled(flat), 50) + 0.1 * noise(800, 50, 14), flat, 5 * accurate);
}

TEST(FlatData, HeavyTailsKeepTheirShape) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const Vector scales = (0.8 * noise(1500, 1, seed + 10).array()).exp();
    const Matrix flat = scales.asDiagonal() * noise(1500, 2, seed);
    expect_flattened(flat, flat);
  }
}

TEST(FlatData, OneSkewedColumnKeepsItsValues) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const Matrix values = (1.5 * noise(1500, 1, seed).array()).exp();
    expect_flattened(values, values);
  }
}

TEST(FlatData, TightGroupsKeepTheirPlaces) {
  const Matrix points = box(200, {1e3, 1e3, 1e3}, 1).replicate(5, 1) + noise(1000, 3, 2);
  expect_flattened(points, points);
}

// Random places along a curve, in rising order.
Matrix places(Index count, double length, unsigned seed) {
  Matrix along = box(count, {length}, seed);
  std::sort(along.data(), along.data() + count);
  return along;
}

Matrix saddle_loop(const Matrix& angles) {
  return mapped(angles, [](double u, double /*v*/) {
    return std::array{std::cos(u), std::sin(u), 0.4 * std::sin(2 * u)};
  });
}

double longest_step_round(const Matrix& loop) {
  const Matrix next = stacked(loop.bottomRows(loop.rows() - 1), loop.topRows(1));
  return (next - loop).rowwise().norm().maxCoeff();
}

class Curves : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Samples, Curves, testing::Values(120, 600, 20000),
                         testing::PrintToStringParamName());

TEST_P(Curves, ALoopStaysClosed) {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const Matrix points = saddle_loop(places(GetParam(), full_turn, seed));
    const Outcome result = embed(points);
    EXPECT_EQ(result.dimension.estimate, 2);
    EXPECT_EQ(result.dimension.local, 1);
    EXPECT_LT(longest_step_round(result.coordinates), 2 * longest_step_round(points));
  }
}

TEST_P(Curves, AnArcStaysOpenAndStraightens) {
  for (unsigned seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const Matrix along = places(GetParam(), 0.75 * full_turn, seed);
    const auto circle = [](double u, double /*v*/) { return std::array{std::cos(u), std::sin(u)}; };
    expect_flattened(mapped(along, circle), along, 2 * accurate);
  }
}

TEST(Curve, ALimitCycleThatNearlyRepeatsIsALoop) {
  const Matrix phases = Vector::LinSpaced(2000, 0, 1999 * 1.00002 * full_turn / 50);
  EXPECT_EQ(embed(saddle_loop(phases)).dimension.estimate, 2);
}

TEST(Curve, ANoisyOneKeepsItsLength) {
  const Matrix along = places(5000, 60, 1);
  expect_flattened(rolled(along) + 0.1 * noise(5000, 2, 2), along, 5 * accurate);
}

void expect_closed_surface(const Matrix& points) {
  const Outcome result = embed(points);
  EXPECT_EQ(result.dimension.estimate, 3);
  EXPECT_EQ(result.dimension.local, 2);
  EXPECT_LT(shape_error(result.coordinates, points), 0.1);
}

TEST(ClosedSurfaces, Sphere) { expect_closed_surface(noise(800, 3, 1).rowwise().normalized()); }

TEST(ClosedSurfaces, Tube) {
  expect_closed_surface(mapped(box(1200, {full_turn, 8}, 2), [](double u, double v) {
    return std::array{std::cos(u), std::sin(u), v};
  }));
}

TEST(ClosedSurfaces, Torus) {
  expect_closed_surface(mapped(box(1800, {full_turn, full_turn}, 3), [](double u, double v) {
    const double radius = 3 + std::cos(u);
    return std::array{radius * std::cos(v), radius * std::sin(v), std::sin(u)};
  }));
}

TEST(Solids, BentCubesUpToFiveDimensions) {
  for (int dimension = 3; dimension <= 5; ++dimension) {
    SCOPED_TRACE(dimension);
    const Matrix flat = box(1000, std::vector<double>(dimension, 12), dimension);
    expect_flattened(rolled(flat), flat, 3 * accurate);
  }
}

TEST(Solids, NoiseHasNoLowDimension) {
  const Outcome result = embed(noise(150, 30, 1));
  EXPECT_FALSE(result.dimension.is_low);
  EXPECT_TRUE(warns_of(result, "no low dimension"));
  EXPECT_TRUE(result.coordinates.allFinite());
}

TEST(Clusters, WeaklyJoinedOnesNeitherLineUpNorFlyApart) {
  constexpr Index clusters = 5;
  Matrix points = noise(500, 10, 1);
  for (Index row = 0; row < points.rows(); ++row) {
    points(row, row % clusters) += 4.5;
  }
  const Outcome result = embed(points, with_dimension(2));
  EXPECT_GT(result.variance_ratios[1], 0.15);
  EXPECT_LT(radius_of(result.coordinates), 3 * radius_of(points));
  EXPECT_GT(result.quality.trustworthiness, 0.8);
}

TEST(Clusters, DistantSheetsAreLabelledAndLaidOutApart) {
  const Matrix small = box(500, {30, 15}, 1);
  const Matrix large = sheet(1000, 2);
  const Outcome result = embed(stacked(rolled(small).array() + 300, rolled(large)));
  std::vector<Id> labels(500, 1);
  labels.resize(1500, 0);
  EXPECT_EQ(result.components, labels);
  ASSERT_EQ(result.coordinates.cols(), 2);
  const Matrix first = result.coordinates.topRows(500);
  const Matrix second = result.coordinates.bottomRows(1000);
  EXPECT_LT(shape_error(first, small), accurate);
  EXPECT_LT(shape_error(second, large), accurate);
  EXPECT_GT(distances(first, second).minCoeff(), 1);
  EXPECT_LT(radius_of(result.coordinates), 3 * radius_of(large));
}

TEST(NeighborGraph, AGivenCountIsObeyed) {
  const Matrix points = rolled(sheet(600, 1));
  DeformationOptions options;
  options.neighbor_count = 7;
  const Outcome result = embed(points, options);
  EXPECT_EQ(result.neighbor_count, 7);
  Matrix listed = Matrix::Zero(600, 600);
  for (const auto& [ends, degree] : result.edges) {
    listed(ends[0], ends[1]) = listed(ends[1], ends[0]) = 1;
    EXPECT_TRUE(degree >= 0 && degree <= 1);
  }
  for (Index row = 0; row < points.rows(); ++row) {
    ASSERT_EQ(listed(row, by_distance(points, row)[6]), 1) << row;
  }
  EXPECT_LT(listed.sum(), 600 * 7 * 1.4);
}

}  // namespace
}  // namespace manifold::cloud_shapes
