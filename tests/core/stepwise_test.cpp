#include "core/methods/springs/stepwise.h"

#include "cloud_shapes.h"

namespace manifold::cloud_shapes {
namespace {

constexpr int neighbors = 6;

// Eq. 1 to 5 as printed, with dense matrices.
struct Paper {
  explicit Paper(const Matrix& start)
      : rest(distances(start, start)), degree(Matrix::Zero(start.rows(), start.rows())) {
    for (Index i = 0; i < start.rows(); ++i) {
      const std::vector<Id> order = by_distance(start, i);
      for (int rank = 0; rank < neighbors; ++rank) {
        degree(i, order[rank]) = rest(i, order[0]) / rest(i, order[rank]);
      }
    }
  }

  [[nodiscard]] Matrix field(const Matrix& p, double a1, double a2) const {
    Matrix v = Matrix::Zero(p.rows(), p.cols());
    for (Index i = 0; i < p.rows(); ++i) {
      for (Index j = 0; j < p.rows(); ++j) {
        if (j != i) {
          const double d = (p.row(i) - p.row(j)).norm();
          const RowVector u = (p.row(i) - p.row(j)) / d;
          v.row(i) += a1 * (1 - degree(i, j)) * u + a2 * degree(i, j) * (rest(i, j) - d) * u;
        }
      }
    }
    return v;
  }

  Matrix rest;
  Matrix degree;
};

Graph graph_of(const Matrix& points) {
  const Samples samples = Samples::from_points(points);
  return {points.rows(),
          neighbor_edges(SampleSearch(samples).around_all(neighbors, {}), neighbors)};
}

Stepper stepper_of(const Matrix& start, const StepwiseOptions& options) {
  return {paper_springs(graph_of(start), neighbors), start, options, 0};
}

DeformationOptions stepwise(int iterations = DeformationOptions().maximum_iterations) {
  DeformationOptions options;
  options.solver = Solver::stepwise;
  options.maximum_iterations = iterations;
  return options;
}

Matrix bump(double sigma, double peak) {
  return mapped(centred(lattice(12, 10, 6.05, 4.95)), [=](double u, double v) {
    return std::array{u, v, peak * std::exp(-(u * u + v * v) / (2 * sigma * sigma))};
  });
}

TEST(Field, IsThatOfThePaper) {
  for (const Index width : {1, 2, 3, 4, 5, 8, 17, 40}) {
    const Matrix start = noise(width == 3 ? 301 : 45, width, 1);
    const Paper paper(start);
    ASSERT_GT(largest_gap(paper.degree, paper.degree.transpose()), 0.1);
    const Matrix moved = start + 0.2 * noise(start.rows(), width, 2);
    const Field field(paper_springs(graph_of(start), neighbors), single_node_patches(start.rows()));
    const Forces forces = field.at(moved);
    EXPECT_LT(largest_gap(forces.field({0.3, 0.7}), paper.field(moved, 0.3, 0.7)), 1e-9) << width;
    EXPECT_LT(largest_gap(forces.field({0, 1}), paper.field(moved, 0, 1)), 1e-9) << width;
  }
}

TEST(Field, IsMinusTheGradientOfTheEnergy) {
  constexpr double step = 1e-6;
  const Weights weights{0.05, 0.8};
  for (const Index width : {2, 3, 7}) {
    const Matrix start = noise(30, width, 3);
    const Field field(symmetric_springs(graph_of(start)), single_node_patches(30));
    const Matrix moved = start + 0.2 * noise(30, width, 4);
    const Matrix slopes = Matrix::NullaryExpr(30, width, [&](Index row, Index axis) {
      Matrix nudge = Matrix::Zero(30, width);
      nudge(row, axis) = step;
      return (field.at(moved + nudge).energy(weights) - field.at(moved - nudge).energy(weights)) /
             (2 * step);
    });
    EXPECT_LT(largest_gap(field.at(moved).field(weights), -slopes), 1e-6) << width;
  }
}

TEST(Stepwise, EveryPointMovesByItsField) {
  for (const Index width : {2, 3, 11}) {
    Matrix expected = noise(50, width, 5);
    const Paper paper(expected);
    StepwiseOptions options;
    options.period = 20;
    options.elastic_weight = 0.7;
    Stepper stepper = stepper_of(expected, options);
    for (int step = 0; step < 30; ++step) {
      expected += stepper.step_size() * paper.field(expected, stepper.weights().repulsion, 0.7);
      stepper.step();
    }
    EXPECT_LT(largest_gap(stepper.positions(), expected), 1e-9) << width;
  }
}

TEST(Stepwise, TheRepulsionIsPeriodicAndTheElasticityFixed) {
  constexpr Index period = 40;
  StepwiseOptions options;
  options.period = period;
  Stepper stepper = stepper_of(noise(40, 3, 6), options);
  Vector strains(2 * period);
  for (double& strain : strains) {
    strain = stepper.weights().repulsion / stepper.forces().repulsion_for(1);
    EXPECT_EQ(stepper.weights().elastic, options.elastic_weight);
    stepper.step();
  }
  EXPECT_LT(largest_gap(strains.head(period), strains.tail(period)), 1e-12);
  EXPECT_NEAR(strains.maxCoeff(), options.repulsion_weight, 0.01);
  EXPECT_GT(strains.minCoeff(), 0);
  EXPECT_LT(strains.minCoeff(), 0.01 * strains.maxCoeff());
}

TEST(Stepwise, StopsWhenTheFieldFallsBelowTheThreshold) {
  const Matrix start = noise(40, 3, 7);
  const Paper paper(start);
  StepwiseOptions options;
  const double field_sum =
      paper.field(start, stepper_of(start, options).weights().repulsion, 1).rowwise().norm().sum();
  const double mean_rest = (paper.degree.array() > 0).select(paper.rest, 0).sum() / 40 / neighbors;
  for (const double factor : {0.99, 1.01}) {
    options.threshold = factor * field_sum / 40 / mean_rest;
    EXPECT_EQ(stepper_of(start, options).has_stopped(), factor > 1);
  }
}

TEST(Stepwise, ARunEndsAtTheThresholdOrTheStepLimit) {
  const Matrix start = bump(1.4, 2);
  DeformationOptions options = stepwise(5);
  const Fit limited = run_stepwise(graph_of(start), start, options, {});
  EXPECT_EQ(limited.recording.size(), 6U);
  EXPECT_FALSE(limited.converged);
  options.stepwise.threshold = 1;
  const Fit stopped = run_stepwise(graph_of(start), start, options, {});
  EXPECT_EQ(stopped.recording.size(), 2U);
  EXPECT_TRUE(stopped.converged);
}

TEST(Stepwise, WorksInAnyUnits) {
  const Matrix points = rolled(box(100, {15, 8}, 8));
  const Matrix plain = embed(points, stepwise(20)).coordinates;
  for (const double unit : {1e-9, 1e9}) {
    EXPECT_LT(shape_error(embed(unit * points, stepwise(20)).coordinates / unit, plain), 1e-6);
  }
}

TEST(Stepwise, FlattensTheSSurface) {
  const Matrix flat = centred(lattice(30, 12, 3 * pi, 3.6));
  const auto bent = [](double u, double v) {
    return std::array{std::sin(u), v, std::copysign(1 - std::cos(u), u)};
  };
  const Outcome result = embed(mapped(flat, bent), stepwise());
  EXPECT_EQ(result.dimension.estimate, 2);
  EXPECT_TRUE(result.converged);
  EXPECT_LT(shape_error(result.coordinates, flat), 3 * accurate);
}

TEST(Stepwise, FlattensTheGaussianSurfacesWithoutAFold) {
  for (const Matrix& points : {bump(1.4, 2), bump(0.8, 2.5)}) {
    const Outcome result = embed(points, stepwise());
    ASSERT_EQ(result.dimension.estimate, 2);
    const Matrix& map = result.coordinates;
    int turns = 0;
    for (Index corner = 0; corner < 108; ++corner) {
      if (corner % 12 < 11) {
        const RowVector one = map.row(corner + 13) - map.row(corner);
        const RowVector other = map.row(corner + 12) - map.row(corner + 1);
        turns += one[0] * other[1] > one[1] * other[0] ? 1 : -1;
      }
    }
    EXPECT_EQ(std::abs(turns), 11 * 9);
  }
}

TEST(Stepwise, DivergenceIsAnError) {
  DeformationOptions options = stepwise();
  options.stepwise.step_size = 20;
  expect_error<SolverError>([&] { embed(bump(1.4, 2), options); }, "diverged");
}

TEST(Stepwise, HoursOfWorkAndBadSettingsAreRefused) {
  expect_error([] { embed(Matrix::Zero(200000, 3), stepwise()); }, "200000 samples");
  DeformationOptions options = stepwise();
  options.stepwise.period = 0;
  expect_error([&] { embed(bump(1.4, 2), options); }, "period");
}

}  // namespace
}  // namespace manifold::cloud_shapes
