#include <gtest/gtest.h>

#include "core/api/extend.h"
#include "core/api/project.h"
#include "core/base/subset.h"
#include "core/linalg/pca.h"
#include "core/methods/projection/conjugate_gradients.h"
#include "core/methods/projection/landmarks.h"
#include "map_shapes.h"
#include "support.h"

namespace manifold {
namespace {

using namespace map_shapes;

constexpr std::array methods{ProjectionMethod::msnp, ProjectionMethod::kmsnp1,
                             ProjectionMethod::kmsnp2};

ProjectionOptions options_for(ProjectionMethod method = ProjectionMethod::kmsnp2) {
  ProjectionOptions options;
  options.output_dimension = 2;
  options.method = method;
  return options;
}

Outcome learn(const Matrix& rows, const ProjectionOptions& options, const Vector& labels = {}) {
  return project({Features(rows), {}, {}, {}, {}}, labels, options);
}

Matrix image_of(const Outcome& embedding, const Matrix& fitted, const Matrix& rows) {
  return embedding.projection->apply(Features(fitted), Features(rows));
}

Graph chain(const Samples& samples) {
  std::vector<Edge> edges;
  for (Id node = 1; node < samples.count(); ++node) {
    edges.push_back(edge_between(samples, node - 1, node));
  }
  return {samples.count(), edges};
}

Matrix chain_affinities(const Matrix& points, const std::vector<Id>& classes, double perplexity) {
  const Samples samples = Samples::from_points(points);
  const Affinities sparse =
      geodesic_affinities(samples, chain(samples), classes, {perplexity, perplexity});
  Matrix dense = Matrix::Zero(points.rows(), points.rows());
  for (Index row = 0; row < dense.rows(); ++row) {
    for (const Affinity& entry : sparse[row]) {
      dense(row, entry.to) += entry.probability;
    }
  }
  return dense;
}

// A cost written straight from its definition, on samples that are joined in a chain.
struct Definition {
  static constexpr Index count = 37;
  Matrix points = noise(count, 5, 1).rowwise() - noise(count, 5, 1).colwise().mean();
  Samples samples = Samples::from_points(points);
  std::vector<Id> unlabelled = std::vector<Id>(count, no_id);
  Affinities affinities = geodesic_affinities(samples, chain(samples), unlabelled, {4, 4});
  Matrix p = chain_affinities(points, unlabelled, 4);

  [[nodiscard]] double cost(const Matrix& y) const {
    const Matrix w = (1 + distances(y, y).array().square()).inverse();
    return -(p.array() * (w.array() / (w.sum() - count)).log()).sum();
  }

  // Central differences of the cost at design * weights, with respect to the weights.
  [[nodiscard]] Matrix slopes(const Matrix& design, const Matrix& weights) const {
    return Matrix::NullaryExpr(weights.rows(), weights.cols(), [&](Index row, Index column) {
      Matrix step = 0 * weights;
      step(row, column) = 1e-5;
      return (cost(design.lazyProduct(weights + step)) - cost(design.lazyProduct(weights - step))) /
             2e-5;
    });
  }
};

TEST(Divergence, MatchesItsDefinitionAndFiniteDifferences) {
  const Definition definition;
  for (const Index dimension : {1, 2, 9}) {
    const Matrix y = noise(Definition::count, dimension, 2);
    const Divergence found = divergence_at(definition.affinities, y);
    EXPECT_NEAR(found.cost, definition.cost(y), 1e-12);
    const Matrix slopes = definition.slopes(Matrix::Identity(y.rows(), y.rows()), y);
    EXPECT_LT((found.gradient - slopes).norm(), 1e-6 * slopes.norm());
  }
}

TEST(MapSpace, GivesEachMethodsGradientAsFiniteDifferencesDo) {
  const Definition definition;
  const Matrix kernel =
      (-distances(definition.points, definition.points).array().square() / 8).exp();
  const auto expect_parallel = [](const Matrix& first, const Matrix& second) {
    EXPECT_LT((first.normalized() - second.normalized()).norm(), 1e-6);
  };
  for (const Matrix& design : {definition.points, kernel}) {
    const Matrix weights = noise(design.cols(), 2, 3);
    const Matrix gradient =
        divergence_at(definition.affinities, design.lazyProduct(weights)).gradient;
    const Matrix slopes = definition.slopes(design, weights);
    expect_parallel(MapSpace::of_features(design).weights(gradient), slopes);
    if (design.cols() == design.rows()) {
      // The gradient in feature space is K^-1 times that in the weights.
      expect_parallel(MapSpace::of_kernel(kernel, true).coordinates(gradient), slopes);
    }
  }
}

TEST(ConjugateGradients, DescendToWhereThePenaltyBalancesTheCost) {
  const Definition definition;
  const MapSpace space = MapSpace::of_features(definition.points);
  constexpr double penalty = 0.01;
  ConjugateGradients solver(definition.affinities, space, penalty, noise(Definition::count, 2, 4));
  double cost = solver.cost();
  for (int step = 0; step < 500 && solver.step(); ++step) {
    EXPECT_LT(solver.cost(), std::exchange(cost, solver.cost()));
  }
  const Matrix weights = space.weights(solver.coefficients());
  const Matrix pull = penalty * definition.points.squaredNorm() / Definition::count * weights;
  EXPECT_LT((definition.slopes(definition.points, weights) + pull).norm(), 1e-4 * pull.norm());
}

TEST(Affinities, FollowPathsAndHaveTheAskedPerplexity) {
  // A hairpin, whose two arms lie nearer to each other than its points do.
  const Matrix hairpin = Matrix::NullaryExpr(200, 2, [](Index row, Index axis) {
    return axis == 0 ? static_cast<double>(std::min(row, 199 - row)) : row < 100 ? 0 : 0.5;
  });
  const Matrix p = chain_affinities(hairpin, std::vector<Id>(200, no_id), 8);
  EXPECT_NEAR(p.sum(), 1, 1e-12);
  EXPECT_LT((p - p.transpose()).norm(), 1e-15);
  EXPECT_EQ(p(50, 149), 0);
  const Eigen::ArrayXd chances = 200 * p.row(50).array() + 1e-300;
  EXPECT_NEAR(std::exp(-(chances * chances.log()).sum()), 8, 1e-3);
}

TEST(Affinities, JoinNoTwoClassesButJoinTheUnlabelledToAll) {
  const Matrix p = chain_affinities(Vector::LinSpaced(6, 0, 5), {0, 1, no_id, 0, 1, 2}, 5);
  EXPECT_EQ(p(0, 1) + p(3, 4), 0);
  EXPECT_GT(std::min({p(0, 3), p(2, 1), p(2, 3), p(5, 4)}), 0);
}

TEST(Kernel, MatchesItsFormulas) {
  const Matrix landmarks = noise(21, 4, 1);
  const Matrix rows = noise(3, 4, 2);
  const RowVector mean = landmarks.colwise().mean();
  const Matrix squared = distances(rows, landmarks).cwiseAbs2();
  const Eigen::ArrayXXd products =
      (rows.rowwise() - mean).lazyProduct((landmarks.rowwise() - mean).transpose()) / 4;
  for (const auto& [type, truth] : {std::pair<KernelType, Matrix>{KernelType::linear, products},
                                    {KernelType::polynomial, (1 + products).cube()},
                                    {KernelType::gaussian, (-squared.array() / 8).exp()}}) {
    Matrix values = squared;
    fit_kernel(distances(landmarks, landmarks).cwiseAbs2(), type, 2, 3).apply(values);
    EXPECT_LT((values - truth).norm(), 1e-12);
  }
}

TEST(Landmarks, KeepSmallClassesWholeAndDropDisputedLabels) {
  std::vector<Id> classes(1000, no_id);
  classes[500] = classes[501] = classes[502] = 0;
  const std::vector<Id> chosen = choose_landmarks(classes, 20);
  EXPECT_EQ(chosen.size(), 20);
  EXPECT_EQ(std::count_if(chosen.begin(), chosen.end(), [&](Id id) { return classes[id] == 0; }),
            3);
  const Vector labels = (Vector(6) << 7, 8, NAN, 8, NAN, 7).finished();
  EXPECT_EQ(classes_of(labels, {0, 0, 1, 1, 2, 0}, 3), (std::vector<Id>{no_id, 1, no_id}));
}

// Four classes, apart on two axes that carry less variance than the six others.
struct Classes {
  Matrix rows;
  Vector labels;

  Classes(Index count, unsigned seed) : rows(noise(count, 8, seed)), labels(count) {
    rows.leftCols(2) *= 0.15;
    for (Index row = 0; row < count; ++row) {
      labels[row] = static_cast<double>(row % 4);
      rows(row, 0) += static_cast<double>(row % 2);
      rows(row, 1) += static_cast<double>(row % 4 > 1);
    }
  }
};

double recognition(const Classes& fitted, const ProjectionOptions& options, const Vector& labels) {
  const Classes fresh(200, 9);
  const Outcome embedding = learn(fitted.rows, options, labels);
  const Matrix gaps =
      distances(image_of(embedding, fitted.rows, fresh.rows), embedding.coordinates);
  double right = 0;
  for (Index row = 0, nearest = 0; row < gaps.rows(); ++row) {
    gaps.row(row).minCoeff(&nearest);
    right += static_cast<double>(fitted.labels[nearest] == fresh.labels[row]) / 200;
  }
  return right;
}

TEST(Projection, LabelsMakeItRecognizeNewSamples) {
  const Classes fitted(400, 1);
  Vector some = fitted.labels;
  some.tail(80).setConstant(NAN);
  for (const ProjectionMethod method : methods) {
    ProjectionOptions smooth = options_for(method);
    smooth.kernel = KernelType::gaussian;
    EXPECT_LT(recognition(fitted, smooth, {}), 0.6);
    EXPECT_GT(recognition(fitted, options_for(method), fitted.labels), 0.85);
    EXPECT_GT(recognition(fitted, options_for(method), some), 0.8);
  }
}

TEST(Projection, WithALinearKernelIsMsnp) {
  const Classes data(150, 1);
  ProjectionOptions linear = options_for();
  linear.kernel = KernelType::linear;
  linear.maximum_iterations = 15;
  const Outcome by_kernel = learn(data.rows, linear, data.labels);
  linear.method = ProjectionMethod::msnp;
  const Outcome direct = learn(data.rows, linear, data.labels);
  EXPECT_TRUE(direct.projection->landmarks.empty());
  EXPECT_LT(relative_error(by_kernel.coordinates, direct.coordinates), 1e-6);
  const Matrix fresh = 5 * noise(20, 8, 2);
  EXPECT_LT(
      relative_error(image_of(by_kernel, data.rows, fresh), image_of(direct, data.rows, fresh)),
      1e-6);
}

void expect_exact_image(const Matrix& rows, const ProjectionOptions& options) {
  const Matrix reference = noise(rows.rows(), options.output_dimension, 5);
  const Outcome embedding = project({Features(rows), {}, {}, reference, {}}, {}, options);
  const Matrix image = image_of(embedding, rows, rows);
  EXPECT_LT(relative_error(image, embedding.coordinates), 1e-10);
  EXPECT_EQ(image_of(embedding, rows, rows.middleRows(7, 2)), image.middleRows(7, 2));
}

TEST(Projection, ResultIsTheImageOfTheStoredMap) {
  const Matrix narrow = (1e-3 * noise(90, 5, 1)).array() + 0.01;
  for (const ProjectionMethod method : methods) {
    ProjectionOptions options = options_for(method);
    options.output_dimension = 3;
    options.landmark_count = 61;
    options.maximum_iterations = 10;
    for (const KernelType kernel :
         {KernelType::polynomial, KernelType::gaussian, KernelType::local}) {
      options.kernel = kernel;
      for (const DistanceOptions& distance :
           {DistanceOptions{}, {Metric::euclidean, true}, {Metric::cosine, false}}) {
        options.distance = distance;
        expect_exact_image(narrow, options);
        expect_exact_image(widened(narrow, 1101), options);
      }
      // No points have these distances.
      options.distance = {Metric::precomputed};
      expect_exact_image(distances(narrow, narrow).array().pow(1.5), options);
    }
  }
}

TEST(Projection, DependsNeitherOnThreadsNorOnUnits) {
  const Classes data(500, 1);
  ProjectionOptions options = options_for();
  options.kernel = KernelType::gaussian;
  const auto coordinates = [&] { return learn(data.rows, options).coordinates; };
  const Matrix result = on_threads(5, coordinates);
  EXPECT_LT(relative_error(learn(1024 * data.rows, options).coordinates / 1024, result), 1e-9);
  EXPECT_EQ(on_threads(1, coordinates), result);
}

TEST(Projection, FramesLeadSmoothlyToTheResult) {
  const Matrix points = Roll::random(900, 1).points;
  // The last is the default, and so has the local kernel.
  for (const int landmarks : {300, 900, ProjectionOptions().landmark_count}) {
    ProjectionOptions options = options_for();
    options.landmark_count = landmarks;
    const Outcome embedding = learn(points, options);
    Matrix previous = embedding.player.at(0).positions;
    EXPECT_LT(relative_error(previous, points), 1e-6);
    for (int step = 1; step <= 40; ++step) {
      const Matrix positions = embedding.player.at(step / 40.0).positions;
      EXPECT_LT(relative_error(positions, previous), 1.0 / 3);
      previous = positions;
    }
    EXPECT_LT(relative_error(previous.leftCols(2), embedding.coordinates), 1e-9);
    EXPECT_GT(embedding.quality.trustworthiness, 0.97);
  }
}

TEST(Projection, IsAppliedExactlyWhenExtended) {
  const Matrix fitted = Roll::random(200, 1).points;
  const Matrix rows = Roll::random(50, 2).points;
  const Outcome embedding = learn(fitted, options_for());
  Outcome extended = embedding;
  extend_to_rows(extended, Features(fitted), Features(rows), {});
  EXPECT_EQ(extended.coordinates, image_of(embedding, fitted, rows));
  const Matrix last = extended.player.at(1).positions;
  EXPECT_LT(relative_error(last.leftCols(2), extended.coordinates), 1e-9);
}

TEST(Projection, TakesTinyAndDirtyInput) {
  for (const ProjectionMethod method : methods) {
    for (const Index count : {1, 2, 3, 5}) {
      Matrix rows = noise(count, 4, 1).replicate(3, 1);
      rows(2 * count, 0) = INFINITY;
      const Outcome embedding = learn(rows, options_for(method));
      EXPECT_EQ(embedding.coordinates.topRows(count),
                embedding.coordinates.middleRows(count, count));
      EXPECT_EQ(embedding.coordinates.array().isNaN().count(), 2);
      EXPECT_EQ(embedding.warnings.size(), 1);
    }
    Classes data(400, 1);
    data.rows.row(0).setConstant(1e6);
    EXPECT_GT(recognition(data, options_for(method), data.labels), 0.85);
  }
}

TEST(Projection, RefusesBadSettings) {
  const Matrix rows = noise(20, 3, 1);
  ProjectionOptions options = options_for();
  options.perplexity = NAN;
  EXPECT_THROW(learn(rows, options), InputError);
  options = options_for();
  options.landmark_count = landmark_limit + 1;
  EXPECT_THROW(learn(rows, options), InputError);
  options = options_for();
  options.kernel_width = 1e30;
  EXPECT_THROW(learn(rows, options), InputError);
}

}  // namespace
}  // namespace manifold
