#include "cloud_shapes.h"
#include "core/api/model.h"

namespace manifold {
namespace {

using namespace cloud_shapes;

constexpr Index steps = 80;

// Damped oscillations over frequency and damping. At true scale, they wind round several times.
Matrix oscillations(const Matrix& parameters) {
  return Matrix::NullaryExpr(parameters.rows(), steps, [&](Index run, Index step) {
    const double time = static_cast<double>(step) / steps;
    return std::exp(-(1 + 4 * parameters(run, 1)) * time) *
           std::cos((20 + 25 * parameters(run, 0)) * time);
  });
}

Model model_of(const Matrix& fields, const Matrix& places) {
  return {Features(fields), places, Vector::Zero(fields.rows()), {}, nullptr, nullptr};
}

Matrix mapped(const Model& model, Direction direction, const Matrix& rows) {
  return Mapper(model, direction).map(Features(rows)).values;
}

struct Ensemble : testing::Test {
  const Matrix parameters = box(500, {1, 1}, 1);
  const Matrix fields = oscillations(parameters);
  const Matrix unseen_parameters = (0.9 * box(40, {1, 1}, 2)).array() + 0.05;
  const Matrix unseen = oscillations(unseen_parameters);
};

TEST_F(Ensemble, ThatWouldCurlUpIsLaidOutAlongItsParameters) {
  const Outcome result = embed(fields);
  ASSERT_EQ(result.dimension.estimate, 2);
  EXPECT_TRUE(result.warnings.empty());
  for (const Index axis : {0, 1}) {
    const Vector parameter = manifold::centred(parameters).col(axis).normalized();
    EXPECT_GT(std::abs(parameter.dot(result.coordinates.col(axis).normalized())), 0.9);
  }
  const Model model = model_of(fields, result.coordinates);
  const Matrix places = mapped(model, Direction::forward, unseen);
  EXPECT_LT(relative_error(mapped(model, Direction::inverse, places), unseen), 0.01);
}

TEST_F(Ensemble, ThatLiesFlatKeepsItsScale) {
  // Each axis is wound on circles, whose speeds add up to 1.
  const Matrix flat = 6 * parameters;
  const Matrix wound = Matrix::NullaryExpr(flat.rows(), 8, [&](Index row, Index column) {
    const double speed = column % 4 < 2 ? 0.5 : 0.9;
    const double quarter_turns = column % 2 == 0 ? 0 : full_turn / 4;
    return std::sin(speed * flat(row, column / 4) + quarter_turns) / (speed * std::sqrt(2));
  });
  expect_flattened(wound, flat);
}

TEST_F(Ensemble, InverseIsExactOnCleanRowsAndSmoothBetweenThem) {
  const Model model = model_of(fields, parameters);
  EXPECT_EQ(mapped(model, Direction::inverse, parameters.topRows(5)), fields.topRows(5));
  const Matrix path = Vector::LinSpaced(300, 0.4, 0.6).replicate(1, 2);
  const Matrix found = mapped(model, Direction::inverse, path);
  const Matrix moves = found.bottomRows(299) - found.topRows(299);
  // A jump or a kink would change a move by about as much as it is long.
  EXPECT_LT((moves.bottomRows(298) - moves.topRows(298)).rowwise().norm().maxCoeff(),
            0.25 * moves.rowwise().norm().minCoeff());
}

TEST_F(Ensemble, InverseTakesNoiseOut) {
  const Matrix noisy = fields + 0.03 * noise(fields.rows(), steps, 3);
  const Model model = model_of(noisy, parameters);
  const double given = relative_error(noisy, fields);
  EXPECT_LT(relative_error(mapped(model, Direction::inverse, parameters), fields), given / 2);
  EXPECT_LT(relative_error(mapped(model, Direction::inverse, unseen_parameters), unseen),
            given / 2);
}

}  // namespace
}  // namespace manifold
