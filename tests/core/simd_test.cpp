#include "core/linalg/simd.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "core/base/subset.h"
#include "core/linalg/products.h"
#include "core/linalg/sparse_solver.h"
#include "core/methods/springs/pulls.h"
#include "core/search/tree_search.h"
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

TEST_P(Simd, AddAndMultiply) {
  for (Index length = 1; length < 40; ++length) {
    const Matrix given = noise(3, length, length);
    const RowVector expected = given.row(0) - 0.3 * given.row(1);
    RowVector values = given.row(0);
    EXPECT_NEAR(simd::add_and_multiply(values.data(), -0.3, &given(1, 0), &given(2, 0), length),
                expected.dot(given.row(2)), 1e-12);
    EXPECT_LT((values - expected).norm(), 1e-14);
  }
}

TEST_P(Simd, SquaredDistances) {
  const Matrix from = noise(5, 3, 1);
  const Matrix to = noise(panel + 3, 3, 2);
  const Matrix found = simd::squared_distances(from, to);
  for (Index row = 0; row < from.rows(); ++row) {
    const Vector expected = (to.rowwise() - from.row(row)).rowwise().squaredNorm();
    EXPECT_LT((found.row(row).transpose() - expected).norm(), 1e-12);
  }
}

// A ring in which each node is also joined to some far ones.
Lists<Spring> random_springs(Id count) {
  Lists<Spring> springs;
  for (Id node = 0; node < count; ++node) {
    for (Id step = 1; step <= 1 + node % 5; ++step) {
      springs.items.push_back(
          {(node + step * step * step) % count, scramble(node + step), 1 + scramble(node)});
    }
    springs.close_list();
  }
  return springs;
}

TEST_P(Simd, Sweeps) {
  const Lists<Spring> springs = random_springs(point_count);
  SparseMatrix matrix = laplacian(point_count, [&](const auto& add) {
    for (Id node = 0; node < point_count; ++node) {
      for (const Spring& spring : springs[node]) {
        add(node, spring.to, spring.degree);
      }
    }
  });
  matrix.diagonal().array() += 0.1;
  SparseSolver solver(matrix);
  solver.factorize(matrix);
  for (const Index width : {1, 2, 3, 4, 5, 8, 19}) {
    const Matrix given = noise(point_count, width, 1);
    Matrix solved = given;
    solver.solve(solved);
    EXPECT_LT((matrix.selfadjointView<Eigen::Lower>() * solved - given).norm(), 1e-11) << width;
  }
}

TEST_P(Simd, Pulls) {
  const Lists<Spring> springs = random_springs(point_count);
  Pulls found;
  for (const Index width : {30, 1, 2, 3, 5, 9, 24}) {
    const Matrix points = noise(point_count, width, 1);
    PackedSprings(springs).measure(points, found);
    double stretch = 0;
    for (Index node = 0; node < point_count; ++node) {
      RowVector pull = RowVector::Zero(width);
      RowVector repulsion = pull;
      for (const auto& [to, degree, rest] : springs[node]) {
        const RowVector gap = points.row(node) - points.row(to);
        pull += degree * (rest - gap.norm()) * gap.normalized();
        repulsion -= degree * gap.normalized();
        stretch += degree * std::pow(rest - gap.norm(), 2);
      }
      ASSERT_LT((found.pull.row(node) - pull).norm(), 1e-12) << width;
      ASSERT_LT((found.repulsion.row(node) - repulsion).norm(), 1e-12) << width;
    }
    EXPECT_NEAR(found.squared_stretch / stretch, 1, 1e-12) << width;
  }
}

// Against sorting all points, where the lower id wins a tie.
void expect_nearest(const Matrix& points, const Matrix& queries, const Id* skipped, Index count) {
  const Neighbors found = tree_search(points)->nearest_but(queries, skipped, count, {});
  for (Index query = 0; query < queries.rows(); ++query) {
    Vector distances = (points.rowwise() - queries.row(query)).rowwise().norm();
    if (skipped != nullptr) {
      distances[skipped[query]] = INFINITY;
    }
    std::vector<Id> order = all_ids(points.rows());
    std::stable_sort(order.begin(), order.end(),
                     [&](Id one, Id other) { return distances[one] < distances[other]; });
    for (Index rank = 0; rank < count; ++rank) {
      ASSERT_EQ(found.ids(query, rank), order[rank]);
      ASSERT_NEAR(found.distances(query, rank), distances[order[rank]],
                  1e-12 * distances[order[rank]]);
    }
  }
}

TEST_P(Simd, TreeSearch) {
  constexpr Index count = 300;
  const std::vector<Id> all = all_ids(count);
  for (const Index width : {1, 3, 4, 8}) {
    const Matrix cloud = noise(count, width, width);
    const Matrix lattice = cloud.array().round();
    const Matrix skewed = (2 * cloud).array().exp();
    for (const Matrix& points : {cloud, lattice, skewed, Matrix(0 * cloud)}) {
      expect_nearest(points, points, all.data(), 12);
      expect_nearest(points, lattice.topRows(20) * 3, nullptr, width == 3 ? count : 40);
    }
  }
}

}  // namespace
}  // namespace manifold
