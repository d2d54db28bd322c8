// What architecture.md promises of processors with other vectors.

#include <hwy/targets.h>

#include "cloud_shapes.h"
#include "core/api/project.h"
#include "mesh_shapes.h"

namespace manifold {
namespace {

using namespace cloud_shapes;

/// Calls compare(result, best) with the results on each target, and on the widest.
template <class Work, class Compare>
void on_each_target(const Work& work, const Compare& compare) {
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  const Outcome best = work();
  for (auto target = targets.begin() + 1; target != targets.end(); ++target) {
    SCOPED_TRACE(hwy::TargetName(*target));
    hwy::SetSupportedTargetsForTest(*target);
    const Outcome result = work();
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_EQ(result.dimension.estimate, best.dimension.estimate);
    EXPECT_EQ(result.verdict.fault() > 1, best.verdict.fault() > 1);
    compare(result, best);
  }
}

void expect_same_map(const Outcome& result, const Outcome& best) {
  EXPECT_LT(largest_gap(result.coordinates, best.coordinates), 1e-9 * radius_of(best.coordinates));
}

TEST(Processors, AgreeOnAManifoldToRoundOff) {
  const Matrix roll = rolled(sheet(800, 1));
  on_each_target([&] { return embed(roll); }, expect_same_map);
  const Matrix wide = widened(roll, 40) + 0.02 * noise(roll.rows(), 40, 2);
  on_each_target([&] { return embed(wide); }, expect_same_map);
}

TEST(Processors, AgreeOnAMeshToRoundOff) {
  const mesh_shapes::Shape mesh = mesh_shapes::grid(mesh_shapes::bumps, 20, 14);
  on_each_target(
      [&] {
        return deform({Features(mesh.points), mesh.cells, {}, {}, {}}, as_surface());
      },
      expect_same_map);
}

TEST(Processors, AgreeOnTheClustersAndTheQualityOfAProjection) {
  Matrix points = noise(300, 20, 3);
  for (Index row = 0; row < points.rows(); ++row) {
    points(row, row % 4) += 8;
  }
  on_each_target(
      [&] {
        return project({Features(points), {}, {}, {}, {}}, {}, {in_plane()});
      },
      [](const Outcome& result, const Outcome& best) {
        EXPECT_EQ(result.clusters, best.clusters);
        EXPECT_NEAR(result.quality.trustworthiness, best.quality.trustworthiness, 0.01);
      });
}

}  // namespace
}  // namespace manifold
