#include <set>

#include "cloud_shapes.h"
#include "mesh_shapes.h"

namespace manifold::cloud_shapes {
namespace {

// Enough samples to be solved on a coarse level first.
constexpr Index many = 12000;

TEST(Invariance, RigidMotionScaleAndRowOrder) {
  for (const Index count : {Index{800}, many}) {
    for (unsigned seed = 1; seed <= 2; ++seed) {
      SCOPED_TRACE(testing::Message() << count << " samples, seed " << seed);
      const Matrix points =
          rolled(where(sheet(count, seed), [](double u, double v) { return u + 3 * v < 85; }));
      const Matrix plain = embed(points).coordinates;
      const auto expect_same = [&](const Matrix& found, const Matrix& expected) {
        ASSERT_EQ(found.cols(), expected.cols());
        EXPECT_LT(relative_error(found, expected), accurate);
      };
      expect_same(embed(points.array() + 100.0 * seed).coordinates, plain);
      // The signs follow the pose in space.
      expect_same(embed(widened(points, 3)).coordinates.cwiseAbs(), plain.cwiseAbs());
      expect_same(embed(0.0137 * points).coordinates, 0.0137 * plain);
      const std::vector<Id> order = by_distance(noise(points.rows() + 1, 1, seed), points.rows());
      expect_same(embed(points(order, Eigen::indexing::all)).coordinates,
                  plain(order, Eigen::indexing::all));
    }
  }
}

void expect_same_for_any_threads(const Matrix& points, const DeformationOptions& options = {}) {
  const auto figures_on = [&](int threads) {
    return on_threads(threads, [&] {
      const Outcome result = embed(points, options);
      const Frame frame = result.player.at(0.5);
      std::vector<double> figures{result.quality.trustworthiness, result.quality.continuity,
                                  result.quality.strain, result.history.back().field_sum};
      for (const Matrix& values :
           {result.coordinates, Matrix(result.strain), frame.positions, frame.field}) {
        figures.insert(figures.end(), values.data(), values.data() + values.size());
      }
      return figures;
    });
  };
  const std::vector<double> serial = figures_on(1);
  EXPECT_TRUE(figures_on(2) == serial);
  EXPECT_TRUE(figures_on(5) == serial);
}

Matrix noisy_roll(Index count, Index width) {
  return widened(rolled(sheet(count, 1)), width) + 0.02 * noise(count, width, 2);
}

TEST(ThreadCount, DirectNarrow) { expect_same_for_any_threads(noisy_roll(1200, 3)); }
TEST(ThreadCount, DirectWide) { expect_same_for_any_threads(noisy_roll(600, 40)); }
TEST(ThreadCount, CoarseNarrow) { expect_same_for_any_threads(noisy_roll(many, 3)); }
TEST(ThreadCount, CoarseWide) { expect_same_for_any_threads(noisy_roll(many, 20)); }
TEST(ThreadCount, VeryWide) { expect_same_for_any_threads(noisy_roll(100, 5000)); }

TEST(ThreadCount, Stepwise) {
  DeformationOptions options;
  options.solver = Solver::stepwise;
  options.maximum_iterations = 2;
  expect_same_for_any_threads(noisy_roll(600, 3), options);
}

void expect_smooth_unfolding(const Outcome& result) {
  Matrix previous = result.player.at(0).positions;
  int distinct = 1;
  for (int step = 1; step <= 40; ++step) {
    const Frame frame = result.player.at(step / 40.0);
    ASSERT_TRUE(frame.positions.allFinite() && frame.field.allFinite() && frame.strain.allFinite());
    const double move = (frame.positions - previous).norm() / centred(previous).norm();
    EXPECT_LT(move, 1.0 / 3) << "at step " << step;
    distinct += move > 1e-6 ? 1 : 0;
    previous = frame.positions;
  }
  EXPECT_GE(distinct, 20);
  const Index shown = std::min<Index>(3, result.coordinates.cols());
  Matrix end = result.origin.replicate(previous.rows(), 1);
  end.leftCols(shown) += result.coordinates.leftCols(shown);
  EXPECT_LT(relative_error(previous, end), 1e-6);
}

void expect_frames_from(const Matrix& points, const Cells& cells = {}, int dimension = 0) {
  const Outcome result = deform({Features(points), cells, {}, {}, {}}, with_dimension(dimension));
  EXPECT_LT(relative_error(result.player.at(0).positions.topRows(points.rows()), points), 1e-6);
  expect_smooth_unfolding(result);
}

TEST(Frames, Sheet) { expect_frames_from(rolled(sheet(800, 1))); }
TEST(Frames, CoarseSheet) { expect_frames_from(rolled(sheet(many, 2))); }
TEST(Frames, FarOffset) { expect_frames_from(rolled(sheet(800, 3)).array() + 1e7); }
TEST(Frames, NearOffset) { expect_frames_from(rolled(sheet(800, 3)).array() + 150); }
TEST(Frames, Outliers) { expect_frames_from(stacked(rolled(sheet(800, 4)), 1e5 * noise(3, 3, 1))); }

TEST(Frames, SeveralComponents) {
  const Matrix roll = rolled(sheet(600, 5));
  expect_frames_from(stacked(stacked(roll, roll.array() + 100), 2 * roll.array() - 5000));
}

TEST(Frames, Mesh) {
  const mesh_shapes::Shape mesh = mesh_shapes::grid(mesh_shapes::cylinder(1, 3, 0.9), 30, 12);
  expect_frames_from(mesh.points, mesh.cells);
  expect_frames_from(mesh.points.array() + 1e4, mesh.cells, 2);
}

TEST(Frames, WideDataStartsOnItsLeadingAxes) {
  const Matrix points = rolled(sheet(800, 6));
  const Outcome result = embed(widened(points, 30));
  EXPECT_LT(shape_error(result.player.at(0).positions, points), 1e-5);
  expect_smooth_unfolding(result);
}

TEST(History, ShowsTheVarianceMovingToTwoAxes) {
  const Matrix points = 50 * rolled(sheet(800, 1));
  const Outcome result = embed(points);
  const Vector variances = principal_axes(points, 3).variances;
  for (int axis = 0; axis < 3; ++axis) {
    EXPECT_NEAR(result.history[0].variance_ratios[axis], variances[axis] / variances.sum(), 1e-4);
    EXPECT_NEAR(result.history.back().variance_ratios[axis],
                axis < 2 ? result.variance_ratios[axis] : 0, 1e-4);
  }
  EXPECT_NEAR(result.history[0].mean_strain, 0, 1e-6);
  for (const Iteration& row : result.history) {
    EXPECT_TRUE(std::is_sorted(row.variance_ratios.rbegin(), row.variance_ratios.rend()));
    EXPECT_TRUE(row.repulsion_weight >= 0 && row.elastic_weight > 0);
    EXPECT_TRUE(row.field_sum >= 0 && row.mean_strain >= 0);
  }
  EXPECT_LT(result.history.back().mean_strain, accurate);
}

TEST(History, ATinyIterationLimitIsKeptAndReported) {
  for (const Index count : {Index{800}, many}) {
    for (const int limit : {1, 2, 7}) {
      SCOPED_TRACE(testing::Message() << count << " samples, limit " << limit);
      DeformationOptions options;
      options.maximum_iterations = limit;
      const Outcome result = embed(rolled(sheet(count, 1)), options);
      EXPECT_LE(size_of(result.history), limit + 1);
      EXPECT_TRUE(result.coordinates.allFinite() && result.player.at(0.1).positions.allFinite());
      // Rolling out takes one long move, after which a few iterations may be enough.
      EXPECT_TRUE(!result.converged || shape_error(result.coordinates, sheet(count, 1)) < accurate);
      EXPECT_TRUE(!result.converged || limit > 2);
      EXPECT_NE(warns_of(result, "Maximum Iterations"), result.converged);
    }
  }
}

TEST(Progress, RisesThroughNamedPhasesAndAbortsAtOnce) {
  for (const Index count : {Index{800}, many}) {
    const Matrix points = rolled(sheet(count, 1));
    std::set<std::string> phases;
    std::vector<double> fractions;
    embed(points, {}, Progress([&](const char* phase, double fraction) {
            phases.insert(phase);
            fractions.push_back(fraction);
            return true;
          }));
    ASSERT_GE(phases.size(), 3U);
    EXPECT_TRUE(std::is_sorted(fractions.begin(), fractions.end(),
                               [](double next, double last) { return next < last - 1e-9; }));
    EXPECT_TRUE(fractions.front() >= 0 && fractions.back() <= 1);
    for (const Index last : {Index{1}, size_of(fractions) / 2, size_of(fractions)}) {
      Index reports = 0;
      const Progress aborting(
          [&](const char* /*phase*/, double /*fraction*/) { return ++reports < last; });
      EXPECT_THROW(embed(points, {}, aborting), Aborted);
      EXPECT_EQ(reports, last);
    }
  }
}

}  // namespace
}  // namespace manifold::cloud_shapes
