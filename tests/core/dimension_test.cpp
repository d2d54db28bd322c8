#include "cloud_shapes.h"
#include "core/base/subset.h"
#include "core/geometry/local_geometry.h"

namespace manifold {
namespace {

using namespace cloud_shapes;

int local_dimension(const Matrix& points) {
  const Samples samples = Samples::from_points(points);
  return measure_local_geometry(samples, {}).local.value;
}

// A smooth random image of a cube.
Matrix warped(Index count, int dimension, unsigned seed) {
  constexpr Index columns = 30;
  const Matrix factors = manifold::centred(box(count, std::vector<double>(dimension, 2.5), seed));
  const Matrix phases = factors * noise(dimension, columns, seed + 1) / std::sqrt(dimension);
  return (phases.rowwise() + 3 * noise(1, columns, seed + 2).row(0)).array().sin();
}

TEST(LocalDimension, IsExactOnWarpedCubesWithAndWithoutNoise) {
  for (const int dimension : {1, 3, 5, 8}) {
    const Matrix points = warped(900, dimension, dimension);
    EXPECT_EQ(local_dimension(points), dimension);
    EXPECT_EQ(local_dimension(points + 0.02 * noise(900, 30, 9)), dimension);
  }
}

TEST(LocalDimension, SeesTheOneAxisThatASphereLacks) {
  EXPECT_EQ(local_dimension(noise(1000, 13, 1).rowwise().normalized()), 12);
  EXPECT_EQ(local_dimension(noise(1000, 13, 1)), 13);
}

TEST(LocalDimension, CountsHeavyTailedFactors) {
  const Matrix tails = box(1200, {1, 1, 1, 1, 1}, 2).cwiseInverse();
  Matrix points(tails.rows(), 10);
  points << tails, tails.cwiseSqrt();
  EXPECT_EQ(local_dimension(points), 5);
}

TEST(LocalDimension, SeesPastRepeatedMeasurements) {
  for (const Index repeats : {2, 3}) {
    const Matrix points = noise(400, 5, 1).replicate(repeats, 1);
    EXPECT_EQ(local_dimension(points + 0.01 * noise(points.rows(), 5, 2)), 5);
  }
}

TEST(LocalDimension, IsKnownAroundEachSample) {
  const Matrix tail = box(200, {2, 0, 0}, 2).rowwise() + Eigen::RowVector3d(1, 0.5, 0);
  const Vector found = embed(stacked(box(1000, {1, 1, 0}, 1), tail)).local_dimensions;
  EXPECT_GT((found.head(1000).array().round() == 2).count(), 950);
  EXPECT_GT((found.tail(200).array().round() == 1).count(), 180);
}

TEST(LocalDimension, OfNoiseIsNotLowAndWithinItsUncertainty) {
  const Dimension found = embed(noise(500, 16, 3), with_dimension(2)).dimension;
  EXPECT_FALSE(found.is_low);
  EXPECT_NEAR(found.local, 16, 2 * found.local_uncertainty);
  EXPECT_LT(found.local_uncertainty, 4);
}

TEST(Reconstruction, OfARollNeedsTwoAxesWherePcaNeedsThree) {
  const Reconstruction found = embed(rolled(sheet(1000, 1))).reconstruction;
  ASSERT_EQ(found.errors.size(), 2);
  EXPECT_GT(found.errors[0], 0.3);
  EXPECT_LT(found.errors[1], 0.01);
  EXPECT_GT(found.linear_errors[1], 0.3);
}

TEST(Reconstruction, ByPcaIsThatOfHeldOutRows) {
  constexpr Index count = 100;
  // Narrow samples are known by their points, and wide ones by their distances.
  for (const Index width : {6, 150}) {
    const Matrix points = noise(count, 4, 1) * noise(4, width, 2) + noise(count, width, 3);
    const std::vector<Id> held = spread_subset(count, count / 5);
    std::vector<Id> others = all_ids(count);
    for (auto row = held.rbegin(); row != held.rend(); ++row) {
      others.erase(others.begin() + *row);
    }
    const PrincipalAxes pca = principal_axes(rows_of(points, others), 3);
    const Matrix offsets = rows_of(points, held).rowwise() - pca.mean;
    const Vector found =
        measure_reconstruction(Samples::from_points(points), points.leftCols(3)).linear_errors;
    for (Index axes = 1; axes <= 3; ++axes) {
      const Matrix basis = pca.axes.topRows(axes);
      EXPECT_NEAR(found[axes - 1],
                  (offsets - offsets * basis.transpose() * basis).norm() / offsets.norm(), 1e-8);
    }
  }
}

TEST(TooFewAxes, KeepMoreNeighborsThanPca) {
  const Matrix points = warped(500, 6, 4);
  const Samples samples = Samples::from_points(points);
  const Neighbors near = SampleSearch(samples).around_all(8, {});
  EXPECT_LT(lost_neighbors(samples, near, embed(points, with_dimension(2)).coordinates),
            lost_neighbors(samples, near, samples.leading_axes(2)) - 0.03);
}

}  // namespace
}  // namespace manifold
