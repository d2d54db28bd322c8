#include "cloud_shapes.h"
#include "core/api/model.h"
#include "core/api/project.h"
#include "core/data/gap_filler.h"
#include "core/data/unknown_distances.h"

namespace manifold {
namespace {

using namespace cloud_shapes;

Matrix with_gaps(const Matrix& values, double share, unsigned seed) {
  const Matrix chances = box(values.rows(), std::vector<double>(values.cols(), 1), seed);
  return (chances.array() < share).select(NAN, values);
}

struct EmptyCells : testing::Test {
  const Matrix flat = sheet(700, 1);
  const Matrix whole = widened(rolled(flat), 20);
  Matrix gappy = with_gaps(whole, 0.1, 2);
};

TEST_F(EmptyCells, AreFilledWithWhatTheOtherColumnsImply) {
  const Features features(gappy);
  const Matrix filled = GapFiller(features, {}, {}).filled(features).read_all();
  EXPECT_LT(relative_error(filled, whole), 0.005);
  EXPECT_TRUE((gappy.array().isNaN() || gappy.array() == filled.array()).all());
}

TEST_F(EmptyCells, KeepNoRowFromItsPlaceUnlessTooLittleIsKnown) {
  gappy.row(699).tail(19).setConstant(NAN);
  gappy(698, 0) = INFINITY;
  const Outcome result = embed(gappy);
  EXPECT_LT(shape_error(result.coordinates, flat.topRows(698)), accurate);
  EXPECT_TRUE(result.coordinates.bottomRows(2).array().isNaN().all());
  EXPECT_TRUE(warns_of(result, "2 of 700"));
}

TEST_F(EmptyCells, AreFilledInAModelAndInNewRows) {
  gappy.col(3).setConstant(NAN);
  const Model model{Features(gappy), flat, Vector::Zero(700), {}, nullptr, nullptr};
  const Mapper forward(model, Direction::forward);
  EXPECT_EQ(forward.map(Features(gappy)).values, flat);
  const Matrix fresh = with_gaps(whole.topRows(50), 0.2, 3);
  EXPECT_LT(relative_error(forward.map(Features(fresh)).values, flat.topRows(50)), 0.01);
  const Matrix back = Mapper(model, Direction::inverse).map(Features(flat)).values;
  EXPECT_TRUE(back.col(3).array().isNaN().all());
  EXPECT_LT(relative_error(back.rightCols(16), whole.rightCols(16)), 0.01);
}

TEST_F(EmptyCells, AreNotFilledFromAFillValue) {
  gappy(699, 3) = 9.97e36;
  EXPECT_LT(shape_error(embed(gappy).coordinates, flat.topRows(699)), accurate);
}

TEST_F(EmptyCells, AreNotGuessedInACoordinateThatOnlyNoiseGoesWith) {
  Matrix points(700, 6);
  points << rolled(flat), 0.01 * noise(700, 3, 4);
  points(698, 4) = points(699, 0) = NAN;
  const Outcome result = embed(points);
  EXPECT_LT(shape_error(result.coordinates, flat.topRows(699)), accurate);
  EXPECT_TRUE(std::isnan(result.coordinates(699, 0)));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "estimated in 1 of 700", result.summary());
}

TEST(DoubtfulCells, LeaveTheSameRowsOfAModelUnplaced) {
  const Matrix points = with_gaps(noise(120, 6, 1), 0.15, 2);
  const Matrix places = embed(points, with_dimension(6)).coordinates;
  Model model{Features(points), places, Vector::Zero(120), {}, nullptr, nullptr};
  std::vector<Id> unplaced;
  for (Id row = 0; row < places.rows(); ++row) {
    if (std::isnan(places(row, 0))) {
      unplaced.push_back(row);
    }
  }
  ASSERT_GT(unplaced.size(), 5);
  model.features.hide(unplaced);
  const Matrix found = Mapper(model, Direction::forward).map(Features(points)).values;
  EXPECT_TRUE(
      (found.array() == places.array() || (found.array().isNaN() && places.array().isNaN())).all());
}

TEST_F(EmptyCells, KeepNoRowOutOfAProjection) {
  const Matrix some = gappy.topRows(100);
  ProjectionOptions options;
  options.output_dimension = 2;
  EXPECT_TRUE(project({Features(some), {}, {}, {}, {}}, {}, options, {}).coordinates.allFinite());
}

TEST(UnknownDistances, FollowFromTheKnownOnes) {
  const Matrix points = box(150, {2, 1}, 1);
  const Matrix all = distances(points, points);
  const Matrix chances = with_gaps(all, 0.2, 2);
  for (Matrix given : {Matrix((all.array() > 0.5).select(NAN, all)),
                       Matrix((chances + chances.transpose()) / 2)}) {
    given.diagonal().setZero();
    complete_distances(given);
    EXPECT_LT((given - all).norm() / all.norm(), 0.005);
  }
}

TEST(UnknownDistances, KeepNoSampleOutOfAProjection) {
  const Matrix points = box(60, {2, 1}, 1);
  Matrix given = distances(points, points);
  given(3, 7) = given(7, 3) = NAN;
  given.row(59).setConstant(NAN);
  given.col(59).setConstant(NAN);
  ProjectionOptions options;
  options.distance.metric = Metric::precomputed;
  options.output_dimension = 2;
  for (const KernelType kernel : {KernelType::gaussian, KernelType::local}) {
    options.kernel = kernel;
    const Matrix found = project({Features(given), {}, {}, {}, {}}, {}, options, {}).coordinates;
    EXPECT_TRUE(found.topRows(59).allFinite());
    EXPECT_TRUE(std::isnan(found(59, 0)));
  }
}

TEST(UnknownDistances, MayBeAWholeTriangleOrLieBetweenGroups) {
  DeformationOptions options = with_dimension(2);
  options.distance.metric = Metric::precomputed;
  const Matrix points = box(240, {2, 1}, 1);
  Matrix given = distances(points, points);
  given.triangularView<Eigen::Upper>().setConstant(NAN);
  EXPECT_LT(shape_error(embed(given, options).coordinates, points), 1e-6);
  given.bottomLeftCorner(120, 120).setConstant(NAN);
  const Outcome apart = embed(given, options);
  EXPECT_NE(apart.components.front(), apart.components.back());
  EXPECT_LT(shape_error(apart.coordinates, points.topRows(120)), 0.02);
}

}  // namespace
}  // namespace manifold
