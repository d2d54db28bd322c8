#include "core/reduce/remote_search.h"

#include <gtest/gtest.h>

#include <random>

namespace manifold {
namespace {

TEST(RemoteSearch, FindsWhatComparingAllPointsFinds) {
  constexpr Index count = 9;
  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  const auto draw = [&](Index rows) {
    return Matrix(Matrix::NullaryExpr(rows, 3, [&] { return normal(random); }));
  };
  const Matrix sphere = draw(3000).rowwise().normalized();
  Matrix queries(4 * 256, 3);
  queries << 0.01 * draw(256), sphere.topRows(256), 0.2 * draw(256), 100 * draw(256);
  const Neighbors found =
      nearest_even_if_remote(*NeighborSearch::over(sphere), sphere, queries, count);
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
