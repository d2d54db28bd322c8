#include <limits>

#include "cloud_shapes.h"

namespace manifold::cloud_shapes {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr Index count = 800;

class DirtyData : public testing::Test {
 protected:
  const Matrix flat = box(count, {50, 15}, 1);
  const Matrix points = rolled(flat);
};

DeformationOptions measured_by(Metric metric, bool standardize = false) {
  DeformationOptions options;
  options.distance = {metric, standardize};
  return options;
}

template <class Value>
Outcome embed_stored_as(const Matrix& points) {
  const std::vector<Value> values(points.data(), points.data() + points.size());
  Input input;
  input.features.add_block(points.rows(), {FeatureArray::view(values.data(), points.cols())});
  return deform(input, {});
}

TEST_F(DirtyData, DuplicatesCoincideAndUseUpNoNeighbors) {
  const Matrix found = embed(points.replicate(15, 1)).coordinates;
  ASSERT_EQ(found.rows(), 15 * count);
  EXPECT_EQ(largest_gap(found, found.topRows(count).replicate(15, 1)), 0);
  EXPECT_LT(shape_error(found, flat), accurate);
}

TEST_F(DirtyData, NearDuplicates) {
  for (const double jitter : {1e-12, 1e-3}) {
    expect_flattened(points.replicate(15, 1) + jitter * noise(15 * count, 3, 2),
                     flat.replicate(15, 1));
  }
}

TEST_F(DirtyData, RowsWithGapsKeepTheirPlace) {
  Matrix gaps = points.topRows(3);
  gaps.diagonal() << missing, HUGE_VAL, -HUGE_VAL;
  const Outcome result = embed(stacked(gaps, points));
  ASSERT_EQ(result.coordinates.rows(), count + 3);
  EXPECT_TRUE(result.coordinates.topRows(3).array().isNaN().all());
  EXPECT_TRUE(result.strain.head(3).array().isNaN().all());
  EXPECT_EQ(result.components[2], no_id);
  EXPECT_LT(shape_error(result.coordinates.bottomRows(count), flat), accurate);
  EXPECT_TRUE(result.player.at(0.1).positions.bottomRows(count).allFinite());
  EXPECT_EQ(result.warnings.size(), 1U);
  EXPECT_TRUE(warns_of(result, "3 of 803"));
}

TEST_F(DirtyData, FarOutliers) {
  for (const double reach : {1e2, 1e6, 1e30}) {
    SCOPED_TRACE(reach);
    expect_flattened(stacked(points, reach * noise(4, 3, 3)), flat);
  }
}

TEST_F(DirtyData, AFillValueAmongManyColumns) {
  // On either side of the width from which distances replace the points.
  for (const Index width : {300, 500}) {
    for (const double fill : {1e9, 1e30}) {
      SCOPED_TRACE(testing::Message() << fill << " among " << width);
      const Matrix wide = widened(points, width);
      Matrix filled = wide.topRows(1);
      filled(0, 5) = fill;
      expect_flattened(stacked(wide, filled), flat);
    }
  }
}

TEST_F(DirtyData, AFillValueLeavesFlatDataItsDigits) {
  for (const Matrix& table : {Matrix(flat.leftCols(1)), flat}) {
    const Matrix fills = 1e30 * Matrix::Identity(table.cols(), table.cols());
    EXPECT_LT(shape_error(embed(stacked(table, fills)).coordinates, table), accurate);
  }
}

TEST_F(DirtyData, AFillValueInATinyTableGivesFiniteFrames) {
  for (const double fill : {1e30, 1e60}) {
    for (const Index rows : {3, 12}) {
      SCOPED_TRACE(testing::Message() << fill << " among " << rows);
      const Outcome result = embed(stacked(noise(rows, 3, 1), Matrix::Constant(1, 3, fill)));
      EXPECT_TRUE(result.coordinates.allFinite());
      for (int step = 0; step <= 40; ++step) {
        const Frame frame = result.player.at(step / 40.0);
        ASSERT_TRUE(frame.positions.allFinite() && frame.field.allFinite());
      }
      for (const Iteration& row : result.history) {
        ASSERT_TRUE(std::isfinite(row.field_sum));
      }
    }
  }
}

TEST_F(DirtyData, HugeOffsets) { expect_flattened(points.array() + 1e11, flat); }

TEST_F(DirtyData, ExtremeUnits) {
  for (const double unit : {1e-200, 1e-12, 1e200}) {
    const Outcome result = embed(unit * points);
    EXPECT_LT(shape_error(result.coordinates / unit, flat), accurate) << unit;
    EXPECT_TRUE(result.strain.allFinite());
  }
}

TEST_F(DirtyData, FloatAndIntegerArrays) {
  EXPECT_LT(shape_error(embed_stored_as<float>(points).coordinates, flat), accurate);
  EXPECT_LT(shape_error(embed_stored_as<std::int16_t>(1e3 * points).coordinates, 1e3 * flat),
            accurate);
}

TEST_F(DirtyData, StandardizeIgnoresUnitsAndConstantColumns) {
  const DeformationOptions options = measured_by(Metric::euclidean, true);
  Matrix columns(count, 6);
  columns << points * Eigen::Vector3d(1e-6, 1, 1e6).asDiagonal(), Vector::Zero(count),
      Vector::Constant(count, 0.1), (1 + 2e-16 * noise(count, 1, 4).array()).matrix();
  EXPECT_LT(shape_error(embed(columns, options).coordinates, embed(points, options).coordinates),
            accurate);
}

TEST_F(DirtyData, FarMoreColumnsThanRows) {
  const Matrix along = Vector::LinSpaced(80, 0, 40);
  expect_flattened(widened(rolled(along), 20000), along, 2 * accurate);
}

TEST_F(DirtyData, OneToThreeSamplesKeepTheirDistances) {
  for (Index rows = 1; rows <= 3; ++rows) {
    const Matrix few = points.topRows(rows);
    const Matrix found = embed(few, with_dimension(2)).coordinates;
    EXPECT_LT(largest_gap(distances(found, found), distances(few, few)), 0.05) << rows;
  }
}

TEST_F(DirtyData, EverySmallSizeGivesFiniteFigures) {
  for (const Index rows : {1, 2, 3, 4, 5, 9, 13, 21}) {
    for (const Index width : {1, 2, 5, 30}) {
      SCOPED_TRACE(testing::Message() << rows << " x " << width);
      const Outcome result = embed(noise(rows, width, 5));
      EXPECT_EQ(result.coordinates.rows(), rows);
      EXPECT_TRUE(result.coordinates.allFinite() && result.variance_ratios.allFinite());
      EXPECT_LE(result.dimension.estimate, std::min(rows - 1, width));
      EXPECT_TRUE(std::isfinite(result.quality.trustworthiness + result.quality.strain));
      EXPECT_TRUE(result.player.at(0.5).positions.allFinite());
    }
  }
}

TEST_F(DirtyData, EqualRowsHaveNoDimension) {
  const Outcome result = embed(Matrix::Constant(40, 3, 7));
  EXPECT_EQ(result.dimension.estimate, 0);
  EXPECT_EQ(largest_gap(result.coordinates, Matrix::Zero(40, 1)), 0);
}

TEST_F(DirtyData, UnusableInputIsNamed) {
  expect_error([] { embed(Matrix(0, 3)); }, "No sample");
  expect_error([] { embed(Matrix(5, 0)); }, "no numeric feature");
  expect_error([] { embed(Matrix::Constant(5, 3, missing)); }, "missing or infinite");
  expect_error([&] { embed(stacked(points, Matrix::Constant(1, 3, 1e300))); }, "fill values");
  expect_error([&] { embed(points, with_dimension(output_dimension_limit + 1)); }, "must be from");
}

TEST_F(DirtyData, TooManyRowsAreRefusedUnread) {
  Input input;
  const auto read = [](const Window& /*window*/, double* /*out*/, Index /*stride*/) { FAIL(); };
  input.features.add_block(100'000'000'000, {{3, read}});
  expect_error([&] { deform(input, {}); }, "100000000000");
}

using Metrics = DirtyData;

TEST_F(Metrics, CosineIgnoresMagnitudeAndSetsZeroRowsAside) {
  Matrix lifted(count, 4);
  lifted << points, Vector::Constant(count, 300);
  const Vector scales = (3 * noise(count, 1, 6).array()).exp();
  const Matrix scaled = stacked(scales.asDiagonal() * lifted, Matrix::Zero(1, 4));
  const Outcome result = embed(scaled, measured_by(Metric::cosine));
  EXPECT_LT(shape_error(300 * result.coordinates, flat), accurate);
  EXPECT_TRUE(std::isnan(result.coordinates(count, 0)));
  EXPECT_TRUE(warns_of(result, "1 of 801"));
  expect_error([] { embed(Matrix::Zero(9, 3), measured_by(Metric::cosine)); }, "only zeros");
}

TEST_F(Metrics, ADistanceMatrixMayHaveRoundOffDuplicatesAndGaps) {
  const Matrix rows = stacked(points, points.topRows(2));
  Matrix given = distances(rows, rows);
  given.array() *= 1 + 1e-7 * noise(count + 2, count + 2, 7).array();
  given.row(count + 1).setConstant(missing);
  given.col(count + 1).setConstant(missing);
  const Outcome result = embed(given, measured_by(Metric::precomputed));
  EXPECT_EQ(result.dimension.estimate, 2);
  EXPECT_LT(shape_error(result.coordinates, flat), accurate);
  EXPECT_EQ(largest_gap(result.coordinates.row(count), result.coordinates.row(0)), 0);
  EXPECT_TRUE(std::isnan(result.coordinates(count + 1, 0)));
}

TEST_F(Metrics, AFaultOfADistanceMatrixIsNamed) {
  const DeformationOptions options = measured_by(Metric::precomputed);
  const auto embed_with = [&](Index row, Index column, double value) {
    Matrix given = distances(points.topRows(20), points.topRows(20));
    given(row, column) = value;
    embed(given, options);
  };
  expect_error([&] { embed(points, options); }, "800 rows and 3 columns");
  expect_error([&] { embed_with(3, 5, -2); }, "row 3, column 5 is -2, which is negative");
  expect_error([&] { embed_with(3, 5, 99); }, "symmetric");
  expect_error([&] { embed_with(4, 4, 1); }, "itself");
}

}  // namespace
}  // namespace manifold::cloud_shapes
