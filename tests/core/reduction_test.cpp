#include "cloud_shapes.h"
#include "core/reduce/coarse_level.h"

namespace manifold::cloud_shapes {
namespace {

TEST(Reduction, CopiesToTheNearestNodeAndGivesNaNWithoutOne) {
  const Matrix values = (Matrix(2, 1) << 10, 20).finished();
  const Matrix extended = Reduction::to_nearest({1, no_id, 0, 1}).extend(values);
  EXPECT_TRUE(std::isnan(extended(1, 0)));
  EXPECT_EQ(rows_of(extended, std::vector<Id>{0, 2, 3}), (Matrix(3, 1) << 20, 10, 20).finished());
}

TEST(Reduction, OfPatchesCarriesAnAffineMapToAllSamples) {
  const Matrix points = sheet(5000, 1);
  const Samples samples = Samples::from_points(points);
  const Graph graph(5000, neighbor_edges(SampleSearch(samples).around_all(12, {}), 12));
  const CoarseLevel level = coarse_level(graph, points, 200);
  const Matrix map = noise(2, 3, 2);
  EXPECT_LT(relative_error(level.reduction.extend(Matrix(level.centres * map)), points * map),
            1e-3);
}

}  // namespace
}  // namespace manifold::cloud_shapes
