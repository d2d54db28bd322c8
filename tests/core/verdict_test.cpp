#include "core/result/verdict.h"

#include "cloud_shapes.h"

namespace manifold::cloud_shapes {
namespace {

Verdict judged(const Matrix& points, const Matrix& map) {
  const Samples samples = Samples::from_points(points);
  return judge(samples, SampleSearch(samples).around_all(12, {}), map);
}

TEST(Verdict, FindsAFoldAndATearButNoFaultInTheTrueMap) {
  const Matrix flat = sheet(2000, 1);
  const Matrix points = rolled(flat);
  EXPECT_EQ(judged(points, flat).fault(), 0);

  // The last sixth lies on the one before, where half of the nearest samples are then strangers.
  const auto fold = [](double u, double v) { return std::array{50 - std::abs(u - 50), v}; };
  const Verdict folded = judged(points, mapped(flat, fold));
  EXPECT_TRUE(folded.is_overlapping());
  EXPECT_NEAR(folded.overlap, 1.0 / 6, 0.05);

  const auto shred = [](double u, double v) { return std::array{u + 10 * std::floor(u / 3), v}; };
  const Verdict torn = judged(points, mapped(flat, shred));
  EXPECT_GT(torn.fault(), 1);
  EXPECT_EQ(torn.warning().cause, Warning::Cause::tears);
}

TEST(Verdict, AShapeThatIsPressedOntoItselfIsNotToBeTrusted) {
  const Outcome pressed = embed(noise(4000, 4, 1).rowwise().normalized(), with_dimension(2));
  EXPECT_TRUE(warns_of(pressed, "do not trust"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "do not trust", pressed.summary());
  const Matrix sphere = noise(2000, 3, 1).rowwise().normalized();
  const Outcome kept = embed(sphere);
  EXPECT_TRUE(kept.warnings.empty());
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "3 (2 locally)", kept.summary());
}

}  // namespace
}  // namespace manifold::cloud_shapes
