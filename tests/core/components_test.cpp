#include "core/graph/components.h"

#include <atomic>
#include <set>

#include "cloud_shapes.h"
#include "core/base/parallel.h"

namespace manifold::cloud_shapes {
namespace {

TEST(Pieces, ARollBesideALargerSolidIsUnrolled) {
  const Matrix flat = box(800, {50, 15}, 1);
  const Matrix solid = box(1200, {20, 18, 16}, 2).array() + 100;
  const Matrix found = embed(stacked(rolled(flat), solid)).coordinates;
  ASSERT_EQ(found.cols(), 3);
  EXPECT_LT(shape_error(found.leftCols(2), flat), accurate);
}

TEST(Pieces, AFailureCutsShortNoLoopOfAnotherPiece) {
  constexpr Index count = 8;
  constexpr Index items = 100;
  const Graph graph(count, {});
  const Samples samples = Samples::from_points(noise(count, 2, 1));
  std::atomic<Index> done = 0;
  const auto flatten = [&](Id component, const Samples& own, const Graph& links,
                           const Progress& /*progress*/) {
    if (component % 2 == 0) {
      throw SolverError("Piece " + std::to_string(component));
    }
    const auto work = [&](Index /*item*/) { ++done; };
    parallel_each(items, work, 1);
    return rigid_fit(own, links, 1);
  };
  const auto flatten_all = [&] { return fit_each(Components(graph), samples, graph, flatten, {}); };
  expect_error<SolverError>([&] { on_threads(3, flatten_all); }, "Piece 0");
  EXPECT_EQ(done.load(), items * count / 2);
}

TEST(Pieces, FewNeighborsLeaveNoSampleOutOfTheGraph) {
  const Matrix points = rolled(sheet(600, 1));
  for (const int count : {1, 2, 3}) {
    DeformationOptions options;
    options.neighbor_count = count;
    const Outcome result = embed(points, options);
    std::set<Id> joined;
    for (const NeighborEdge& edge : result.edges) {
      joined.insert(edge.ends.begin(), edge.ends.end());
    }
    EXPECT_EQ(result.neighbor_count, count);
    EXPECT_EQ(size_of(joined), points.rows()) << count;
  }
}

TEST(Graph, TheNodesAroundAHubAreFew) {
  constexpr Id count = 1000;
  std::vector<Edge> spokes;
  for (Id node = 1; node < count; ++node) {
    spokes.push_back({{0, node}, 1});
  }
  const Graph star(count, spokes);
  for (const Id centre : {0, count - 1}) {
    const Index found = size_of(star.nodes_around(centre, 10));
    EXPECT_TRUE(found >= 10 && found <= 50) << found;
  }
}

}  // namespace
}  // namespace manifold::cloud_shapes
