#include "core/linalg/simd.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/linalg/products.h"
#include "map_shapes.h"

namespace manifold {
namespace {

using map_shapes::noise;

class Simd : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};
INSTANTIATE_TEST_SUITE_P(Targets, Simd, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

constexpr Index panel = simd::panel_rows<double>;

template <class Real>
void expect_products(Index rows, Index columns, Index depth, double tolerance) {
  using Values = typename PackedRows<Real>::Values;
  const Values left = noise(rows, depth, 1).cast<Real>();
  const Values right = noise(columns, depth, 2).cast<Real>();
  Values found;
  PackedRows<Real>(right).multiply(left, columns, found);
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      ASSERT_NEAR(found(row, column), left.row(row).dot(right.row(column)), tolerance);
    }
  }
}

TEST_P(Simd, Products) {
  for (const Index size : {1, 7, 32, 67}) {
    for (const Index depth : {1, 9, 300}) {
      expect_products<float>(size, 70 - size, depth, 1e-3);
      expect_products<double>(size, 70 - size, depth, 1e-11);
    }
  }
}

TEST_P(Simd, SquaredDistance) {
  for (Index length = 1; length < 70; ++length) {
    const Matrix first = noise(1, length, 1);
    const Matrix second = noise(1, length, 2);
    EXPECT_NEAR(simd::squared_distance(first.data(), second.data(), length),
                (first - second).squaredNorm(), 1e-11);
  }
}

TEST_P(Simd, FindBelow) {
  for (Index count = 1; count < 70; ++count) {
    FloatMatrix values = noise(1, count, count).cast<float>();
    values(0, count / 2) = -1;
    std::vector<Id> expected;
    for (Id place = 0; place < count; ++place) {
      if (values(0, place) < -1) {
        expected.push_back(place);
      }
    }
    std::vector<Id> found(count);
    found.resize(simd::find_below(values.data(), count, -1, found.data()));
    EXPECT_EQ(found, expected);
  }
}

TEST_P(Simd, Exponentiate) {
  for (const Index count : {1, 8, 37}) {
    const Matrix values = 30 * noise(1, count, 1).cwiseAbs2();
    Matrix found = values;
    simd::exponentiate(found.data(), count, -0.5);
    for (Index place = 0; place < count; ++place) {
      EXPECT_NEAR(found(0, place) / std::exp(-0.5 * values(0, place)), 1, 1e-12);
    }
  }
}

// More than one task, and no whole number of panels.
constexpr Index point_count = 9 * panel + 5;

TEST_P(Simd, Repel) {
  const Vector masses = noise(point_count, 1, 1).cwiseAbs();
  for (const Index width : {1, 2, 3, 4, 5, 6, 13}) {
    Matrix points = noise(point_count, width, 2);
    points.row(0) = points.row(panel);  // Points that coincide do not repel.
    const simd::PairSums found = simd::repel(points, masses);
    for (Index i = 0; i < point_count; ++i) {
      RowVector expected = RowVector::Zero(width);
      double sum = 0;
      for (Index j = 0; j < point_count; ++j) {
        const RowVector gap = points.row(i) - points.row(j);
        expected += masses[j] * gap.normalized();
        sum += masses[j] * gap.norm();
      }
      ASSERT_LT((found.push.row(i) - expected).norm(), 1e-10) << width;
      ASSERT_NEAR(found.sums[i], sum, 1e-10) << width;
    }
  }
}

TEST_P(Simd, SumCauchy) {
  for (const Index width : {1, 2, 3, 4, 13}) {
    const Matrix points = noise(point_count, width, 1);
    const simd::PairSums found = simd::sum_cauchy(points);
    for (Index i = 0; i < point_count; ++i) {
      RowVector expected = RowVector::Zero(width);
      double sum = 0;
      for (Index j = 0; j < point_count; ++j) {
        const RowVector gap = points.row(i) - points.row(j);
        const double weight = 1 / (1 + gap.squaredNorm());
        expected += weight * weight * gap;
        sum += weight;
      }
      ASSERT_LT((found.push.row(i) - expected).norm(), 1e-10) << width;
      ASSERT_NEAR(found.sums[i], sum, 1e-10) << width;
    }
  }
}

}  // namespace
}  // namespace manifold
