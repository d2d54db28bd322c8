#include <gtest/gtest.h>

#include "core/api/project.h"
#include "core/base/subset.h"
#include "core/linalg/pca.h"
#include "core/linalg/simd.h"
#include "core/methods/projection/layout.h"
#include "core/methods/projection/local_learning.h"
#include "core/methods/projection/recognition.h"
#include "map_shapes.h"
#include "support.h"

namespace manifold {
namespace {

using namespace map_shapes;

ProjectionOptions local_options() {
  ProjectionOptions options;
  options.output_dimension = 2;
  options.kernel = KernelType::local;
  return options;
}

Outcome learn(const Matrix& rows, const ProjectionOptions& options = local_options(),
              const Vector& labels = {}) {
  return project({Features(rows), {}, {}, {}, {}}, labels, options);
}

// Round groups in a row, `gap` apart. Group 0 holds half of the rows, 1 a third, and 2 the rest.
struct Blobs {
  Matrix rows;
  std::vector<Id> groups;

  Blobs(Index count, Index width, double gap, unsigned seed) : rows(noise(count, width, seed)) {
    for (Index row = 0; row < count; ++row) {
      groups.push_back(std::array{0, 1, 0, 2, 0, 1}[row % 6]);
      rows(row, 0) += gap * groups.back();
    }
  }

  [[nodiscard]] Vector labels() const {
    return Eigen::Map<const Eigen::VectorXi>(groups.data(), size_of(groups)).cast<double>();
  }
};

double neighbors_kept(const Matrix& rows, const Matrix& map) {
  const Neighbors truth = nearest_in_rows(distances(rows, rows), 11);
  const Neighbors shown = nearest_in_rows(distances(map, map), 11);
  Index shared = -rows.rows();
  for (Index row = 0; row < rows.rows(); ++row) {
    for (const Id other : shown.of(row)) {
      shared += (truth.ids.row(row).array() == other).count();
    }
  }
  return static_cast<double>(shared) / static_cast<double>(10 * rows.rows());
}

TEST(Repulsion, IsCloseToTheSumsOverAllPairsAfterThePointsHaveMoved) {
  for (const Index width : {1, 2, 3, 10}) {
    const Matrix before = 5 * Blobs(1500, width, 8, 1).rows;
    const Matrix points = before + 0.2 * noise(1500, width, 2);
    const Vector masses = Vector::Ones(1500);
    Matrix push;
    const double total = Repulsion(before, masses).sum(points, push);
    const simd::PairSums exact = simd::sum_cauchy(points);
    EXPECT_NEAR(total / exact.sums.sum(), 1, 0.03) << width;
    EXPECT_LT((push - exact.push).norm() / exact.push.norm(),
              width == 2 || width == 3 ? 0.08 : 0.25)
        << width;
  }
}

TEST(Repulsion, TakesAMassForAsManyPointsAtOnePlace) {
  const Matrix points = 9 * noise(3, 2, 1);
  const Vector masses = Vector::Constant(3, 70);
  const Vector ones = Vector::Ones(210);
  const Matrix copies = points.replicate(70, 1);
  Matrix push;
  Matrix each;
  const double total = Repulsion(points, masses).sum(points, push);
  EXPECT_NEAR(Repulsion(copies, ones).sum(copies, each) / total, 1, 1e-3);
  EXPECT_LT((push - simd::sum_cauchy(copies).push.topRows(3)).norm(), 1e-3 * push.norm());
}

TEST(LocalAffinities, AreTheGeodesicOnesAndKeepTheirSumBetweenGroups) {
  const Samples samples = Samples::from_points(noise(60, 2, 1));
  const Graph graph = nearest_graph(samples, 10, {});
  // Few samples hold the perplexity down, so that both pick from all.
  const Affinities local = local_affinities(graph, {}, 40);
  const Affinities full = geodesic_affinities(samples, graph, std::vector<Id>(60, no_id), {40, 40});
  EXPECT_LT((row_sums(local) - row_sums(full)).norm(), 1e-12);
  const Vector sums = row_sums(between_groups(local, Blobs(60, 1, 0, 1).groups));
  EXPECT_NEAR(sums.sum(), 1, 1e-12);
  EXPECT_NEAR(sums[2], row_sums(local)(Eigen::seqN(3, 10, 6)).sum(), 1e-12);
}

TEST(LocalProjection, KeepsMoreNeighborsThanTheGaussianKernelEvenOfNoise) {
  ProjectionOptions gaussian = local_options();
  gaussian.kernel = KernelType::gaussian;
  for (const double gap : {0, 12}) {
    const Matrix rows = Blobs(600, 30, gap, 1).rows;
    EXPECT_GT(neighbors_kept(rows, learn(rows).coordinates),
              1.2 * neighbors_kept(rows, learn(rows, gaussian).coordinates));
  }
}

TEST(LocalProjection, KeepsTheOrderOfGroupsThatNoEdgeJoins) {
  for (const unsigned seed : {1, 2, 3}) {
    const Blobs blobs(300, 10, 30, seed);
    const Matrix centres =
        group_means(members_by_label(blobs.groups), learn(blobs.rows).coordinates);
    const Matrix gaps = distances(centres, centres);
    EXPECT_GT(gaps(0, 2), 1.3 * std::max(gaps(0, 1), gaps(1, 2)));
  }
}

TEST(LocalProjection, DependsNeitherOnThreadsNorOnUnits) {
  const Blobs blobs(2400, 4, 6, 1);
  ProjectionOptions options = local_options();
  options.maximum_iterations = 12;
  const Outcome many = on_threads(5, [&] { return learn(blobs.rows, options); });
  const Outcome one = on_threads(1, [&] { return learn(1024 * blobs.rows, options); });
  EXPECT_EQ(one.coordinates, 1024 * many.coordinates);
  EXPECT_EQ(one.clusters, many.clusters);
  EXPECT_EQ(many.history.size(), 13);
  EXPECT_FALSE(many.converged);
}

TEST(LocalProjection, ShowsTheIterationsOfTheLayoutAsFrames) {
  const Matrix rows = Blobs(300, 2, 6, 1).rows;
  const Outcome outcome = learn(rows);
  const Samples samples = Samples::from_points(rows);
  const Graph graph = nearest_graph(samples, 10, {});
  const Affinities affinities = local_affinities(graph, {}, 10);
  const Learned learned = learn_local_map(samples, graph, affinities, 2, 200, {});
  Layout layout(affinities, samples.leading_axes(2), 200);
  for (const Stage& stage : learned.recording) {
    const Matrix places = layout.coordinates();
    EXPECT_LT(relative_error(stage.positions.cast<double>(),
                             rms_radius(rows) / rms_radius(places) * places),
              1e-6);
    EXPECT_EQ(layout.iterate(), &stage != &learned.recording.back());
  }
  EXPECT_EQ(outcome.history.size(), learned.recording.size());
}

TEST(LocalProjection, PutsNewRowsInAClusterAndNeverBetween) {
  const Blobs blobs(300, 5, 9, 1);
  const Outcome outcome = learn(blobs.rows);
  Matrix fresh = noise(100, 5, 2);
  fresh.col(0).setLinSpaced(0, 18);
  fresh.row(99).setConstant(1e300);
  const Matrix places = outcome.projection->apply(Features(blobs.rows), Features(fresh));
  const Matrix own =
      nearest_in_rows(distances(outcome.coordinates, outcome.coordinates).cwiseAbs2(), 4).distances;
  EXPECT_LT(
      distances(places, outcome.coordinates).rowwise().minCoeff().maxCoeff<Eigen::PropagateNaN>(),
      own.maxCoeff());
}

TEST(LocalProjection, IsNotSpoiltByAFarOutlier) {
  const Matrix clean = Blobs(300, 5, 9, 1).rows;
  Matrix rows(301, 5);
  rows << clean, RowVector::Constant(5, 1e30);
  EXPECT_GT(neighbors_kept(clean, learn(rows).coordinates.topRows(300)),
            0.95 * neighbors_kept(clean, learn(clean).coordinates));
}

TEST(LocalProjection, KeepsEveryTinySetApartOnAnyAxes) {
  for (const Index count : {2, 3, 4, 11, 12}) {
    for (const int axes : {0, 1, 2, 7}) {
      ProjectionOptions options = local_options();
      options.output_dimension = axes;
      options.neighbor_count = axes;
      const Blobs blobs(count, 1 + count % 3, 5, 1);
      const Matrix map = learn(blobs.rows, options, blobs.labels()).coordinates;
      EXPECT_EQ((distances(map, map).array() > 0).count(), count * (count - 1));
      EXPECT_NEAR(rms_radius(map) / rms_radius(blobs.rows), 1, 1e-9);
    }
  }
}

TEST(LocalProjection, RefusesAPerplexityThatMemoryCannotHold) {
  ProjectionOptions options = local_options();
  options.perplexity = 1e9;
  EXPECT_THROW(learn(Matrix::Zero(1'000'000, 1), options), InputError);
}

TEST(FoundClusters, AreTheGroupsOnFewAndManyDimensionsAndOneWithoutGroups) {
  ProjectionOptions options = local_options();
  options.maximum_iterations = 1;
  for (const Index width : {2, 5, 40}) {
    const Blobs blobs(900, width, 12, width);
    EXPECT_EQ(learn(blobs.rows, options).clusters, blobs.groups) << width;
    EXPECT_EQ(learn(noise(900, width, 1), options).clusters, std::vector<Id>(900, 0)) << width;
  }
  const Blobs touching(900, 40, 6, 1);
  const std::vector<Id> found = learn(touching.rows, options).clusters;
  EXPECT_GT(std::inner_product(found.begin(), found.end(), touching.groups.begin(), 0,
                               std::plus<>(), std::equal_to<>()),
            880);
}

TEST(FoundClusters, ReachTheRowsThatAreNoLandmarksAndSkipThoseWithGaps) {
  Blobs blobs(600, 5, 30, 1);
  blobs.rows.row(0).setConstant(NAN);
  blobs.groups[0] = no_id;
  ProjectionOptions options;
  options.landmark_count = 150;
  EXPECT_EQ(learn(blobs.rows, options).clusters, blobs.groups);
  const Blobs whole(300, 5, 30, 1);
  options.distance.metric = Metric::precomputed;
  EXPECT_EQ(learn(distances(whole.rows, whole.rows), options).clusters, whole.groups);
}

TEST(HeldOut, AreEachTriedOnceOnAMapThatLacksThem) {
  // On a line, with the classes 0 0 0 0 0 1 1 1 1 1, of which the second lies among the others.
  const Matrix line = (Matrix(11, 1) << 0, 30, 1, 2, 3, 10, 11, 12, 13, 14, 0.1).finished();
  std::vector<int> tried(11, 0);
  const auto map = [&](std::vector<Id> fitted, const std::vector<Id>& fresh, const Progress&) {
    for (const Id sample : fresh) {
      EXPECT_EQ(std::count(fitted.begin(), fitted.end(), sample), 0);
      ++tried[sample];
      fitted.push_back(sample);
    }
    return rows_of(line, fitted);
  };
  const Trial trial =
      try_held_out({0, 0, 0, 0, 0, 1, 1, 1, 1, 1, no_id}, map, {}).value_or(Trial());
  EXPECT_EQ(tried, (std::vector{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0}));
  EXPECT_DOUBLE_EQ(trial.recognition.rate, 0.9);
  EXPECT_DOUBLE_EQ(trial.recognition.chance, 0.5);
  EXPECT_FALSE(try_held_out({0, 0, 0, 1, no_id}, map, {}));
}

TEST(HeldOut, AreFoundAmongMoreClassesThanATrialHasSamples) {
  std::vector<Id> pairs = all_ids(12000);
  for (Id& label : pairs) {
    label /= 2;
  }
  const Matrix places = Eigen::Map<Eigen::VectorXi>(pairs.data(), 12000).cast<double>();
  const auto map = [&](std::vector<Id> fitted, const std::vector<Id>& fresh, const Progress&) {
    fitted.insert(fitted.end(), fresh.begin(), fresh.end());
    return rows_of(places, fitted);
  };
  EXPECT_EQ(try_held_out(pairs, map, {}).value_or(Trial()).recognition.rate, 1);
}

TEST(HeldOut, TellRealLabelsFromRandomOnesEvenIfFewAreGiven) {
  for (const double gap : {0, 8}) {
    for (const Index given : {240, 60}) {
      const Blobs blobs(240, 10, gap, given);
      Vector labels = blobs.labels();
      labels.tail(240 - given).setConstant(NAN);
      const Outcome outcome = learn(blobs.rows, local_options(), labels);
      const auto [rate, chance] = outcome.recognition.value_or(Recognition());
      EXPECT_NEAR(chance, 14.0 / 36, 0.05);
      EXPECT_NEAR(rate, gap > 0 ? 1 : chance, 0.13);
      EXPECT_EQ(outcome.warnings.size(), gap > 0 ? 0 : 1);
    }
  }
}

}  // namespace
}  // namespace manifold
