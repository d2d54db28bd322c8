// Seeded sheets of random outline, bend, size and dirt, whose true flat shape is known.
#include "cloud_shapes.h"

namespace manifold::cloud_shapes {
namespace {

class RandomSheets : public testing::TestWithParam<unsigned> {
 protected:
  double between(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

 private:
  std::mt19937 random_{GetParam()};
};

TEST_P(RandomSheets, ComeOutAtTrueScaleWithTheirClutterMarked) {
  const unsigned seed = GetParam();
  const double length = between(40, 90);
  const double width = between(12, 30);
  const Eigen::Vector2d hole(between(0, length), between(0, width));
  const auto count = static_cast<Index>(std::exp(between(std::log(3000), std::log(20000))));
  const Matrix flat = where(box(count, {length, width}, seed), [&](double u, double v) {
    return std::hypot(u - hole[0], v - hole[1]) > width / 5;
  });
  const double fold = between(15, 25);
  const double angle = between(0.3, 0.8);
  const auto zigzag = [&](double u, double v) {
    return std::array{u * std::cos(angle),
                      std::abs(std::fmod(u, 2 * fold) - fold) * std::sin(angle), v};
  };
  Matrix points = seed % 2 == 0 ? rolled(flat) : mapped(flat, zigzag);
  const double blur = seed % 3 == 0 ? 0 : between(0, 0.2);
  points += blur * noise(points.rows(), 3, seed);
  const RowVector low = points.colwise().minCoeff();
  const RowVector sides = points.colwise().maxCoeff() - low;
  const Matrix clutter = box(count / 100, {sides[0], sides[1], sides[2]}, seed + 1).rowwise() + low;

  const Outcome result = embed(stacked(points, clutter));
  ASSERT_EQ(result.dimension.estimate, 2);
  EXPECT_TRUE(result.warnings.empty());
  EXPECT_TRUE(result.coordinates.allFinite());
  EXPECT_LT(shape_error(result.coordinates, flat), 0.02 + 2 * blur / radius_of(flat));
  const auto first_stray = result.outliers.begin() + points.rows();
  EXPECT_LT(std::count(result.outliers.begin(), first_stray, 1), points.rows() / 50);
  EXPECT_GT(std::count(first_stray, result.outliers.end(), 1), clutter.rows() / 2);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomSheets, testing::Range(0U, 12U));

TEST(NothingToUnfold, BlobsAndSkewedCloudsKeepTheirShape) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Matrix blobs = noise(1500, 5, seed) + 5 * noise(5, 5, seed + 10).replicate(300, 1);
    const Matrix skewed = (2 * noise(2000, 3, seed)).array().exp();
    for (const Matrix& points : {blobs, skewed}) {
      const Outcome result = embed(points);
      ASSERT_EQ(result.coordinates.cols(), points.cols()) << seed;
      EXPECT_LT(shape_error(result.coordinates, points), 1e-6) << seed;
    }
  }
}

}  // namespace
}  // namespace manifold::cloud_shapes
