#include "core/reduce/neighborhoods.h"

#include <gtest/gtest.h>

#include <random>

namespace manifold {
namespace {

TEST(Neighborhoods, AreWhatComparingAllPointsFinds) {
  constexpr Index count = 9;
  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  const auto draw = [&](Index rows) {
    return Matrix(Matrix::NullaryExpr(rows, 3, [&] { return normal(random); }));
  };
  const Matrix sphere = draw(3000).rowwise().normalized();
  Matrix queries(4 * 256, 3);
  queries << 0.01 * draw(256), sphere.topRows(256), 0.2 * draw(256), 5 * draw(256);
  Neighbors found(queries.rows(), count);
  found.ids.setZero();
  visit_neighborhoods(*NeighborSearch::over(sphere), sphere, queries, count, {},
                      [&](Id query, const Neighbors& near, Index row) {
                        found.ids.row(query) = near.ids.row(row);
                        found.distances.row(query) = near.distances.row(row);
                      });
  for (Index query = 0; query < queries.rows(); ++query) {
    const Vector distances = (sphere.rowwise() - queries.row(query)).rowwise().norm();
    Vector sorted = distances;
    std::partial_sort(sorted.begin(), sorted.begin() + count, sorted.end());
    for (Index rank = 0; rank < count; ++rank) {
      ASSERT_NEAR(distances[found.ids(query, rank)], sorted[rank], 1e-9);
      ASSERT_NEAR(found.distances(query, rank), sorted[rank], 1e-9);
    }
  }
}

}  // namespace
}  // namespace manifold
