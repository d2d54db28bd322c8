#include "cloud_shapes.h"
#include "core/data/gather.h"
#include "core/linalg/sparse_solver.h"
#include "core/result/quality.h"
#include "core/search/neighbors.h"

namespace manifold::cloud_shapes {
namespace {

constexpr Index neighbors = 10;

// The share of the true neighbours that were found, for some samples. Also checks their distances.
double recall(const Samples& samples, const Matrix& points) {
  constexpr Index queries = 60;
  const Neighbors found = SampleSearch(samples).around_all(neighbors, {});
  Index hits = 0;
  for (Index query = 0; query < queries; ++query) {
    const Index row = query * points.rows() / queries;
    const std::vector<Id> order = by_distance(points, row);
    double previous = 0;
    for (Index rank = 0; rank < neighbors; ++rank) {
      const double distance = (points.row(row) - points.row(found.ids(row, rank))).norm();
      EXPECT_NEAR(found.distances(row, rank) / distance, 1, 1e-9);
      EXPECT_GT(distance, previous);
      previous = distance;
      hits += (found.ids.row(row).array() == order[rank]).count();
    }
  }
  return static_cast<double>(hits) / (queries * neighbors);
}

double recall(const Matrix& points) { return recall(Samples::from_points(points), points); }

// Axis k has the standard deviation decay^k.
Matrix tapered(Index rows, Index width, double decay) {
  const Vector spread = (Vector::LinSpaced(width, 0, width - 1) * std::log(decay)).array().exp();
  return noise(rows, width, 1) * spread.asDiagonal();
}

TEST(NeighborSearch, IsExactForNarrowOrFewPoints) {
  for (const Index width : {1, 2, 3, 8, 9, 50}) {
    EXPECT_EQ(recall(noise(700, width, 1)), 1) << width;
    EXPECT_EQ(recall(noise(neighbors + 1, width, 2)), 1) << width;
  }
}

TEST(NeighborSearch, FindsNearlyAllAmongManyWidePoints) {
  EXPECT_GE(recall(tapered(15000, 20, 0.85)), 0.95);
}

TEST(NeighborSearch, FindsNearlyAllOnFewerAxes) {
  EXPECT_GE(recall(tapered(5200, 200, 0.97)), 0.95);
  EXPECT_EQ(recall(widened(noise(5200, 3, 1), 200)), 1);
}

TEST(NeighborSearch, ResolvesTightClustersThatLieFarApart) {
  const Matrix cluster = noise(300, 20, 1);
  EXPECT_GE(recall(stacked(cluster.array() - 1e4, cluster.array() + 1e4)), 0.95);
}

TEST(NeighborSearch, IsExactBesideAColumnOfLargeCodes) {
  Matrix points = noise(600, 10, 1);
  points.col(0) = Vector::LinSpaced(8, 0, 7e5).replicate(75, 1);
  EXPECT_EQ(recall(points), 1);
}

TEST(NeighborSearch, IsExactForADistanceMatrix) {
  const Matrix points = noise(200, 6, 1);
  EXPECT_EQ(recall(Samples::from_distances(distances(points, points)), points), 1);
}

TEST(NeighborSearch, IsExactForVeryWideRows) {
  const Matrix points = noise(40, 9001, 1).array() + 1e6;
  const GatheredSamples gathered = gather_samples(Features(points), {}, {});
  Matrix ordered(points.rows(), points.cols());
  ordered(gathered.sample_of_row, Eigen::indexing::all) =
      centred(points) / gathered.normalization.unit;
  EXPECT_EQ(recall(gathered.samples, ordered), 1);
}

// The Laplacian of a random graph, plus `shift` on the diagonal.
Matrix shifted_laplacian(Index size, double shift) {
  const Matrix draws = noise(size, size, 1);
  const Matrix weights = ((draws + draws.transpose()).array() - 2.5).max(0);
  Matrix laplacian = -weights;
  laplacian.diagonal().array() += weights.rowwise().sum().array() + shift;
  return laplacian;
}

TEST(SparseSolver, SolvesForAnyNumberOfColumnsAndNewValues) {
  SparseSolver solver(shifted_laplacian(120, 1).sparseView());
  for (const double shift : {1.0, 0.01}) {
    const Matrix matrix = shifted_laplacian(120, shift);
    solver.factorize(matrix.sparseView());
    for (const Index width : {1, 2, 3, 4, 5, 24}) {
      const Matrix expected = noise(120, width, 2);
      Matrix found = matrix.lazyProduct(expected);
      solver.solve(found);
      EXPECT_LT(largest_gap(found, expected), 1e-9) << width;
    }
  }
}

TEST(SparseSolver, RejectsAnIndefiniteMatrix) {
  const SparseMatrix matrix = shifted_laplacian(50, -0.5).sparseView();
  EXPECT_THROW(SparseSolver(matrix).factorize(matrix), SolverError);
}

TEST(Pca, FindsKnownAxesAndVariances) {
  const Eigen::Vector3d spread(5, 2, 0.5);
  // Two points on each axis, so that the covariance is known exactly.
  const Matrix arms = std::sqrt(3) * spread.asDiagonal();
  for (const Index width : {3, 20, 400}) {
    SCOPED_TRACE(width);
    const Matrix points = widened(stacked(arms, -arms).replicate(100, 1), width).array() + 1e3;
    const PrincipalAxes pca = principal_axes(points, 2);
    ASSERT_EQ(pca.axes.rows(), 2);
    EXPECT_LT(largest_gap(pca.variances, spread.head(2).cwiseAbs2()), 1e-6);
    EXPECT_LT(largest_gap(pca.project(points).topRows(3).cwiseAbs(), arms.leftCols(2)), 1e-6);
    EXPECT_NEAR(rms_radius(points), spread.norm(), 1e-9);
  }
}

TEST(Pca, TheNearestRotationUndoesATurnAndMirrorsOnlyIfAllowed) {
  const Matrix turn = widened(Matrix::Identity(4, 4), 4);
  const Matrix from = noise(30, 4, 1);
  const Matrix overlap = from.transpose().lazyProduct(from).eval().lazyProduct(turn);
  EXPECT_LT(largest_gap(nearest_rotation(overlap), turn), 1e-12);
  const Matrix mirror = Eigen::Vector2d(2, -1).asDiagonal();
  EXPECT_NEAR(nearest_rotation(mirror)(1, 1), -1, 1e-12);
  EXPECT_NEAR(nearest_rotation(mirror, Mirroring::forbidden)(1, 1), 1, 1e-12);
}

TEST(Pca, AnOverlapThatIsNotFiniteTurnsNothing) {
  EXPECT_EQ(nearest_rotation(Matrix::Constant(4, 3, HUGE_VAL)), Matrix::Identity(4, 3));
}

// As Venna and Kaski define it. With the arguments swapped, it is the continuity.
double trustworthiness(const Matrix& original, const Matrix& map, Index k) {
  const Index n = original.rows();
  Index excess = 0;
  for (Index row = 0; row < n; ++row) {
    const std::vector<Id> truly = by_distance(original, row);
    const std::vector<Id> shown = by_distance(map, row);
    for (Index place = 0; place < k; ++place) {
      const Index rank = std::find(truly.begin(), truly.end(), shown[place]) - truly.begin() + 1;
      excess += std::max<Index>(0, rank - k);
    }
  }
  return 1 - 2.0 * static_cast<double>(excess) / static_cast<double>(n * k * (2 * n - 3 * k - 1));
}

TEST(Quality, FollowsTheDefinitionExactlyOrBySampling) {
  for (const Index count : {9, 200, 1200}) {
    const Matrix points = tapered(count, 5, 0.7);
    const Matrix map = points.leftCols(2);
    const Quality found = measure_quality(Samples::from_points(points), map);
    const Index k = std::min(neighbors, (count - 1) / 2);
    const double tolerance = count <= 1000 ? 1e-12 : 0.01;
    EXPECT_NEAR(found.trustworthiness, trustworthiness(points, map, k), tolerance) << count;
    EXPECT_NEAR(found.continuity, trustworthiness(map, points, k), tolerance) << count;
  }
}

TEST(Quality, OfAResultIsThatOfItsCoordinatesAndEdges) {
  const Matrix points = 7 * noise(300, 4, 1).rowwise().normalized();
  const Outcome result = embed(points, with_dimension(2));
  const Matrix& map = result.coordinates;
  EXPECT_NEAR(result.quality.trustworthiness, trustworthiness(points, map, neighbors), 1e-9);
  EXPECT_NEAR(result.quality.continuity, trustworthiness(map, points, neighbors), 1e-9);

  const Matrix before = distances(points, points);
  const Matrix after = distances(map, map);
  Vector changes = Vector::Zero(300);
  Vector rests = Vector::Zero(300);
  for (const auto& [ends, degree] : result.edges) {
    if (degree > 0) {
      changes(ends).array() += std::pow(after(ends[0], ends[1]) - before(ends[0], ends[1]), 2);
      rests(ends).array() += std::pow(before(ends[0], ends[1]), 2);
    }
  }
  EXPECT_LT(largest_gap(result.strain, changes.cwiseQuotient(rests).cwiseSqrt()), 1e-6);
  EXPECT_NEAR(result.quality.strain, root_mean_square(result.strain), 1e-6);
}

}  // namespace
}  // namespace manifold::cloud_shapes
