#include <Eigen/Geometry>

#include "cloud_shapes.h"
#include "core/api/model.h"

namespace manifold::cloud_shapes {
namespace {

/// The angle and the station are the columns of `places`.
Matrix pipe_at(const Matrix& places) {
  return mapped(places, [](double u, double v) { return std::array{std::cos(u), std::sin(u), v}; });
}

Matrix cap(Index count, double lowest, unsigned seed) {
  return where(noise(count, 3, seed).rowwise().normalized(),
               [&](double /*x*/, double z) { return z > lowest; });
}

/// Of some samples, the share whose nearest on the map is far away, and the median change of the
/// distance to their tenth neighbour.
std::pair<double, double> doubled_and_stretch(const Matrix& points, const Matrix& map) {
  constexpr Index trials = 300;
  double doubled = 0;
  std::vector<double> stretches;
  for (Index row = 0; row < trials; ++row) {
    const Id tenth = by_distance(points, row)[9];
    const double reach = (points.row(tenth) - points.row(row)).norm();
    doubled += (points.row(by_distance(map, row)[0]) - points.row(row)).norm() > 4 * reach ? 1 : 0;
    stretches.push_back(std::abs((map.row(tenth) - map.row(row)).norm() / reach - 1));
  }
  std::sort(stretches.begin(), stretches.end());
  return {doubled / trials, stretches[trials / 2]};
}

TEST(Scan, OfAPipeLiesInOneLayerInAnyNumberOfColumns) {
  const Matrix points = pipe_at(box(5000, {full_turn, 4}, 1));
  for (const Matrix& given : {points, widened(points, 30)}) {
    const Outcome result = embed(given, in_plane());
    const auto [doubled, stretch] = doubled_and_stretch(points, result.coordinates);
    EXPECT_EQ(doubled, 0);
    EXPECT_LT(stretch, 0.003);
    EXPECT_TRUE(result.warnings.empty());
    EXPECT_EQ(result.dimension.estimate, 3);
    EXPECT_EQ(result.verdict.overlap, 0);
  }
  EXPECT_EQ(embed(points).coordinates.cols(), 3);
}

TEST(Scan, OfASphereIsCutAndOfADomeIsFlatByDefault) {
  const Matrix ball = cap(4000, -1, 1);
  const auto [doubled, stretch] = doubled_and_stretch(ball, embed(ball, in_plane()).coordinates);
  EXPECT_EQ(doubled, 0);
  EXPECT_LT(stretch, 0.06);
  const Matrix dome = cap(4000, 0, 2);
  const Outcome result = embed(dome);
  EXPECT_EQ(result.dimension.estimate, 2);
  EXPECT_EQ(doubled_and_stretch(dome, result.coordinates).first, 0);
}

TEST(Scan, OfANoisyRollAmongStraysIsFlatAtTrueScale) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Matrix truth = sheet(6000, seed);
    const Matrix points =
        stacked(rolled(truth) + 0.1 * seed * noise(6000, 3, seed), 8 * noise(60, 3, seed));
    EXPECT_LT(shape_error(embed(points, as_surface()).coordinates, truth), 0.01 + 0.008 * seed);
  }
}

TEST(Scan, OfAThickSheetHasItsOutlineAndItsDepthByDefault) {
  const Matrix truth = box(60000, {25, 15, 1}, 1);
  Matrix points = pipe_at(truth.leftCols(2) * Eigen::Vector2d(1.0 / 6, 1).asDiagonal());
  points.leftCols(2).array().colwise() *= 5.5 + truth.col(2).array();
  const Outcome result = embed(points);
  EXPECT_LT(shape_error(result.coordinates, truth.leftCols(2)), 0.01);
  ASSERT_EQ(result.heights.size(), truth.rows());
  EXPECT_LT(root_mean_square(result.heights.array() + 0.5 - truth.col(2).array()), 0.05);
}

TEST(Scan, IsCutAlongAMarkedBand) {
  const Matrix places = box(6000, {full_turn, 4}, 3);
  const Matrix points = pipe_at(places);
  const Vector marks = ((places.col(0).array() - 2).abs() < 0.06).cast<double>();
  const Matrix map = deform({Features(points), {}, marks, {}, {}}, {}).coordinates;
  // Away from the band, the map is that of the angle from the band.
  const Matrix away = where(places, [](double u, double /*v*/) { return std::abs(u - 2) > 0.4; });
  std::vector<Id> rows = all_ids(places.rows());
  rows.erase(std::remove_if(rows.begin(), rows.end(),
                            [&](Id row) { return std::abs(places(row, 0) - 2) <= 0.4; }),
             rows.end());
  const Matrix truth = mapped(away, [](double u, double v) {
    return std::array{u < 2 ? u + full_turn : u, v};
  });
  EXPECT_LT(shape_error(rows_of(map, rows), truth), 0.003);
}

TEST(Scan, OfOneArchIsPosedAlikeInEverySurveyAndSeenFromOutside) {
  for (const DeformationOptions& options : {in_plane(), as_surface()}) {
    for (unsigned seed = 0; seed < 4; ++seed) {
      const Matrix places = box(2000, {3, 9}, seed);
      const Matrix map = embed(pipe_at(places), options).coordinates;
      // Along the axis to the right, and so, from outside, the angle downward.
      EXPECT_LT(relative_error(
                    map, centred(places).rowwise().reverse() * Eigen::Vector2d(1, -1).asDiagonal()),
                0.06);
    }
  }
}

class DentedPipe : public testing::Test {
 protected:
  static Vector dents_at(const Matrix& places) {
    const auto bump = [&](double u, double v) -> Eigen::ArrayXd {
      return (-(places.rowwise() - Eigen::RowVector2d(u, v)).rowwise().squaredNorm() / 0.04)
          .array()
          .exp();
    };
    return 0.02 * bump(1, 1) - 0.04 * bump(4, 3);
  }
  static Matrix points_at(const Matrix& places, const Vector& heights) {
    Matrix points = pipe_at(places);
    points.leftCols(2).array().colwise() *= 1 + heights.array();
    return points;
  }
  static DeformationOptions smoothed() {
    DeformationOptions options = as_surface();
    options.surface.smoothing_length = 1.2;
    return options;
  }

  const Matrix places = box(12000, {full_turn, 4}, 4);
  const Matrix points = points_at(places, dents_at(places));
  const Outcome result = embed(points, smoothed());
};

TEST_F(DentedPipe, HasItsReliefAsHeight) {
  EXPECT_LT(largest_gap(result.heights, dents_at(places)), 0.006);
  EXPECT_LT(largest_gap(result.player.at(1).positions.col(2), result.heights), 1e-9);
  EXPECT_LT(largest_gap(result.player.at(0).positions, points), 1e-6);
  EXPECT_LT(embed(points, as_surface()).heights.cwiseAbs().maxCoeff(), 0.015);
}

TEST_F(DentedPipe, IsAModelThatCarriesTheHeightBothWays) {
  Matrix coordinates(points.rows(), 3);
  coordinates << result.coordinates, result.heights;
  ASSERT_TRUE(result.ground.has_value());
  const Model model{Features(points),
                    coordinates,
                    Vector::Zero(points.rows()),
                    {},
                    nullptr,
                    std::make_shared<FlatGround>(result.ground.value_or(FlatGround()))};
  const Mapper forward(model, Direction::forward);
  EXPECT_EQ(forward.map(Features(points)).values, coordinates);
  const Matrix others = box(500, {full_turn, 4}, 5);
  const Vector heights = box(500, {0.4}, 6).array() - 0.2;
  const Matrix fresh = points_at(others, heights);
  const Matrix placed = forward.map(Features(fresh)).values;
  EXPECT_LT(largest_gap(placed.col(2), heights), 0.005);
  EXPECT_LT(largest_gap(Mapper(model, Direction::inverse).map(Features(placed)).values, fresh),
            0.01);
}

TEST(Scan, IsTheSameForAnyThreadCount) {
  const Matrix points = cap(6000, -1, 7) + 0.01 * noise(6000, 3, 8);
  const auto flatten = [&] { return embed(points, as_surface()).player.at(0.6).positions; };
  EXPECT_EQ(on_threads(1, flatten), on_threads(3, flatten));
}

TEST(Scan, ThatIsNoSurfaceStillGetsAMap) {
  for (const Matrix& points :
       {noise(1, 3, 1), noise(5, 3, 1), noise(300, 3, 1), pipe_at(box(300, {5, 0}, 1))}) {
    const Outcome result = embed(points, as_surface());
    EXPECT_EQ(result.coordinates.cols(), 2);
    EXPECT_TRUE(result.coordinates.allFinite());
  }
  EXPECT_TRUE(warns_of(embed(noise(300, 3, 1), as_surface()), "no surface"));
}

}  // namespace
}  // namespace manifold::cloud_shapes
