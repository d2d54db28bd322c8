#include <gtest/gtest.h>

#include <numeric>

#include "core/api/deform.h"
#include "core/api/extend.h"
#include "core/api/series.h"
#include "core/base/subset.h"
#include "core/reduce/interpolator.h"
#include "map_shapes.h"

namespace manifold {
namespace {

using namespace map_shapes;

Placement place(const Matrix& fitted, const Matrix& flat, const Matrix& rows,
                const DistanceOptions& distance = {}) {
  const Features features(fitted);
  return Interpolator(features, flat, distance).place(Features(rows));
}

Matrix mapped(const Matrix& fitted, const Matrix& flat, const Matrix& rows,
              const DistanceOptions& distance = {}) {
  return place(fitted, flat, rows, distance).reduction.extend(flat);
}

double share_off(const Placement& placement) {
  const auto& flags = placement.remoteness.is_off;
  return std::accumulate(flags.begin(), flags.end(), 0.0) / static_cast<double>(flags.size());
}

const Roll fresh = Roll::random(1000, 1);

void expect_accurate(const Matrix& fitted, const Matrix& flat, double limit) {
  const Placement placement = place(fitted, flat, fresh.points);
  EXPECT_LT(relative_error(placement.reduction.extend(flat), fresh.flat), limit);
  EXPECT_LT(share_off(placement), 0.02);
}

TEST(Interpolation, IsAccurateOnDenseAndSparseRolls) {
  for (unsigned seed = 2; seed < 7; ++seed) {
    const Roll dense = Roll::random(2000, seed);
    expect_accurate(dense.points, dense.flat, 0.001);
    const Roll sparse = Roll::random(400, seed);
    expect_accurate(sparse.points, sparse.flat, 0.01);
  }
}

TEST(Interpolation, IsAccurateWithNoiseAcrossTheSheet) {
  Roll roll = Roll::random(2000, 2);
  const Matrix lift = 0.4 * noise(2000, 1, 3);
  for (Index row = 0; row < 2000; ++row) {
    const Eigen::RowVector3d outward(roll.points(row, 0), 0, roll.points(row, 2));
    roll.points.row(row) += lift(row, 0) * outward.normalized();
  }
  expect_accurate(roll.points, roll.flat, 0.003);
}

TEST(Interpolation, SeesPastDuplicatesNearTwinsAndMissingRows) {
  const Roll roll = Roll::random(1000, 2);
  for (const double jitter : {0.0, 1e-6}) {
    Matrix points = roll.points.replicate(12, 1) + jitter * noise(12000, 3, 3);
    Matrix flat = roll.flat.replicate(12, 1);
    points(5, 1) = NAN;
    flat.row(5).setConstant(NAN);
    expect_accurate(points, flat, 0.003);
  }
}

TEST(Interpolation, BridgesScanLines) {
  const Roll lines(Matrix::NullaryExpr(8000, 2, [](Index row, Index axis) {
    return axis == 0 ? static_cast<double>(row % 1000) / 999 : std::floor(row / 1000.0) / 7;
  }));
  expect_accurate(lines.points, lines.flat, 0.005);
}

TEST(Interpolation, DoesNotMixLayersNearerThanTheSpacing) {
  const Matrix sheet = noise(500, 2, 1);
  const Matrix lower = leading_columns(sheet, 3);
  const Matrix upper =
      leading_columns(noise(500, 2, 2), 3).rowwise() + Eigen::RowVector3d(0, 0, 0.1);
  const Matrix flat = stacked(sheet, upper.leftCols(2).rowwise() + Eigen::RowVector2d(100, 0));
  const Matrix queries = lower.rowwise() + Eigen::RowVector3d(0.03, 0, 0);
  const Matrix found = mapped(stacked(lower, upper), flat, queries);
  EXPECT_LT(quantile<double>({found.col(0).begin(), found.col(0).end()}, 1), 4);
  EXPECT_LT(relative_error(found, queries.leftCols(2)), 0.01);
}

TEST(Interpolation, FlagsFarRowsAndKeepsThemNearTheMap) {
  const Roll roll = Roll::random(2000, 2);
  Matrix far(5, 3);
  far << 0, 10, 0, 9.4, 10, 0, -9.4, 40, 0, 1e300, 0, 0, NAN, 0, 0;
  const Placement placement = place(roll.points, roll.flat, far);
  EXPECT_EQ(share_off(placement), 1);
  EXPECT_NEAR(placement.remoteness.distances[1], pi, 0.6);
  const Matrix found = placement.reduction.extend(roll.flat);
  EXPECT_LT((found.topRows(4).col(1).array() - 10.5).abs().maxCoeff(), 16);
  EXPECT_TRUE(found.row(4).array().isNaN().all());
}

// In space, with points, and with distances in their place.
class InterpolationAtWidth : public testing::TestWithParam<Index> {};
INSTANTIATE_TEST_SUITE_P(Widths, InterpolationAtWidth, testing::Values(3, 7, 41, 1501));

TEST_P(InterpolationAtWidth, IsAccurateExactOnFittedRowsAndFreeOfTheBatch) {
  const Roll roll = Roll::random(800, 2);
  const Matrix fitted = widened(roll.points, GetParam()).array() + 1e4;
  const Matrix rows = widened(fresh.points.topRows(200), GetParam()).array() + 1e4;
  EXPECT_LT(relative_error(mapped(fitted, roll.flat, rows), fresh.flat.topRows(200)), 0.004);
  for (const DistanceOptions& distance :
       {DistanceOptions{}, {Metric::euclidean, true}, {Metric::cosine, true}}) {
    const Features features(fitted);
    const Interpolator interpolator(features, roll.flat, distance);
    const auto map = [&](const Matrix& some) {
      return interpolator.place(Features(some)).reduction.extend(roll.flat);
    };
    EXPECT_EQ(map(fitted), roll.flat);
    EXPECT_EQ(map(rows.middleRows(37, 3)), map(rows).middleRows(37, 3));
  }
}

TEST(Interpolation, TakesPrecomputedDistancesToTheFittedRows) {
  const Roll roll = Roll::random(800, 2);
  const Matrix found = mapped(distances(roll.points, roll.points), roll.flat,
                              distances(fresh.points, roll.points), {Metric::precomputed});
  EXPECT_LT(relative_error(found, mapped(roll.points, roll.flat, fresh.points)), 1e-6);
}

TEST(Interpolation, WorksWithOneOrTwoFittedRows) {
  const Matrix ends = Eigen::Vector2d(0, 4);
  const Matrix query = Matrix::Constant(1, 1, 1);
  EXPECT_NEAR(mapped(ends, ends, query)(0, 0), 1, 1e-2);
  EXPECT_EQ(mapped(ends.bottomRows(1), ends.bottomRows(1), query)(0, 0), 4);
}

TEST(Extend, KeepsTheFittedRowsAndCarriesTheFrames) {
  Matrix fitted = Roll::random(1000, 2).points;
  fitted.topRows(3).setConstant(NAN);
  const Outcome embedding = deform({Features(fitted), {}, {}, {}, {}}, {});
  const Matrix rows = stacked(fitted.middleRows(2, 10), fresh.points);
  Outcome extended = embedding;
  extend_to_rows(extended, Features(fitted), Features(rows), {});
  EXPECT_EQ(extended.coordinates.middleRows(1, 9), embedding.coordinates.middleRows(3, 9));
  EXPECT_LT(relative_error(extended.player.at(0).positions.bottomRows(1000), fresh.points), 0.02);
}

TEST(Reference, FollowsTheOrderOfAShapeThatMoved) {
  const Roll roll = Roll::random(600, 2);
  const Matrix moved = (2 * roll.points.rowwise().reverse()).array() + 50;
  for (const Metric metric : {Metric::euclidean, Metric::cosine}) {
    EXPECT_EQ(reference_from(Features(roll.points), roll.flat, Features(moved), {metric}),
              roll.flat);
  }
  const Matrix given = distances(moved, moved);
  EXPECT_EQ(reference_from(Features(given), roll.flat, Features(given), {Metric::precomputed}),
            roll.flat);
}

TEST(Reference, FollowsTheFeaturesOfOtherRows) {
  for (const Index count : {1000, 1500}) {
    const Roll roll = Roll::random(count, 2);
    for (const double travel : {0.0, 100.0}) {
      const Matrix rows = fresh.points.array() + travel;
      EXPECT_LT(relative_error(reference_from(Features(roll.points), roll.flat, Features(rows), {}),
                               fresh.flat),
                0.05);
    }
  }
  const Roll roll = Roll::random(1000, 2);
  const Matrix given = distances(fresh.points, fresh.points);
  EXPECT_EQ(
      reference_from(Features(given), roll.flat, Features(given), {Metric::precomputed}).size(), 0);
}

}  // namespace
}  // namespace manifold
