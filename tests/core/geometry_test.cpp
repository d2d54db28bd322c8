// The stages between the samples and the solver, each called by itself.
#include "cloud_shapes.h"
#include "core/geometry/clutter.h"
#include "core/geometry/local_geometry.h"
#include "core/geometry/neighbor_graph.h"
#include "core/geometry/rest_lengths.h"
#include "core/geometry/short_circuits.h"
#include "core/geometry/signal.h"
#include "core/graph/components.h"

namespace manifold::cloud_shapes {
namespace {

struct Cloud {
  explicit Cloud(const Matrix& points) : samples(Samples::from_points(points)) {}

  [[nodiscard]] Neighborhoods near() const {
    return {samples, level.search, level.neighbors, Level::usual_neighbors};
  }
  [[nodiscard]] Graph graph() const {
    return {samples.count(), neighbor_edges(level.neighbors, Level::usual_neighbors)};
  }

  Samples samples;
  Level level{samples, {}, {}};
};

TEST(Level, ThinningKeepsTheMassAndTheCentreOfEachClump) {
  const Matrix centres = widened(lattice(10, 10, 9, 9), 3);
  const Cloud cloud(centres.replicate(5, 1) + 0.01 * noise(500, 3, 1));
  const auto thin = cloud.level.thinned(0.3, {});
  ASSERT_EQ(thin->count(), 100);
  EXPECT_TRUE((thin->masses.array() == 5).all());
  for (Index clump = 0; clump < 100; ++clump) {
    const Matrix members = cloud.samples.points()(Eigen::seqN(clump, 5, 100), Eigen::indexing::all);
    EXPECT_LT(
        largest_gap(thin->places().row(thin->node_of_sample[clump]), members.colwise().mean()),
        1e-12);
  }
}

TEST(LocalGeometry, FindsTheDimensionAndThinsOnlyNoisySamples) {
  const Matrix line = Vector::LinSpaced(2000, 0, 30);
  const auto helix = [](double u, double /*v*/) {
    return std::array{std::cos(u), std::sin(u), u / 3};
  };
  const std::vector<std::tuple<Matrix, int, bool>> cases{
      {mapped(line, helix), 1, false},
      {rolled(sheet(3000, 1)), 2, false},
      {rolled(sheet(20000, 2)) + 0.3 * noise(20000, 3, 3), 2, true},
      {rolled(box(6000, {60, 20, 20}, 4)), 3, false},
      {noise(3000, 3, 5), 0, false}};
  for (const auto& [points, dimension, is_thinned] : cases) {
    const Samples samples = Samples::from_points(points);
    const LocalGeometry geometry = measure_local_geometry(samples, {});
    EXPECT_EQ(geometry.dimension, dimension);
    EXPECT_EQ(geometry.level->radius > 0, is_thinned) << dimension;
    EXPECT_EQ(geometry.fills_its_axes, dimension == 0);
  }
}

TEST(Clutter, IsWhatLiesOffTheSheet) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    Matrix points = Matrix::Zero(2040, 3);
    points.leftCols(2) = sheet(2040, seed);
    points.bottomRightCorner(40, 1) = box(40, {8}, seed).array() + 2.5;
    const std::vector<Id> kept = nodes_on_manifold(Cloud(points).level, 2);
    const auto first_stray = std::lower_bound(kept.begin(), kept.end(), 2000);
    EXPECT_GE(first_stray - kept.begin(), 1990) << seed;
    // A few strays lie together by chance.
    EXPECT_LE(kept.end() - first_stray, 8) << seed;
  }
}

TEST(Signal, IsWhatStandsOutOfWhiteNoise) {
  const Matrix plane = widened(box(1000, {2, 1}, 1), 200);
  const auto reduced = without_noise_axes(Samples::from_points(plane + 0.02 * noise(1000, 200, 2)),
                                          200, {0, working_axes});
  ASSERT_TRUE(reduced);
  const Matrix points = reduced.value_or(Samples()).points();
  EXPECT_EQ(points.cols(), 2);
  EXPECT_LT(shape_error(points, box(1000, {2, 1}, 1)), 0.06);
  EXPECT_FALSE(without_noise_axes(Samples::from_points(noise(1000, 20, 3)), 20, {0, working_axes}));
}

TEST(Gaps, ANarrowOneIsBridgedAndAWideOneIsNot) {
  const Matrix half = lattice(20, 20, 19, 19);
  for (const double gap : {4.0, 30.0}) {
    const Cloud cloud(stacked(half, half.rowwise() + Eigen::RowVector2d(19 + gap, 0)));
    const std::vector<Id> groups = Components(cloud.graph()).component_of_node;
    ASSERT_NE(groups.front(), groups.back());
    const std::vector<Edge> bridges = edges_across_gaps(cloud.near(), groups);
    EXPECT_EQ(bridges.empty(), gap > 4);
    for (const Edge& bridge : bridges) {
      EXPECT_NE(groups[bridge.ends[0]], groups[bridge.ends[1]]);
    }
  }
}

TEST(ShortCircuits, AreTheSuspectsWhoseEndsAreFarApartAlongTheGraph) {
  // A hairpin: two rows of 30, joined at one end.
  Matrix points = lattice(30, 2, 29, 1.5);
  points.col(0).tail(30).reverseInPlace();
  const Samples samples = Samples::from_points(points);
  std::vector<Edge> edges;
  edges.reserve(61);
  for (Id node = 0; node < 59; ++node) {
    edges.push_back(edge_between(samples, node, node + 1));
  }
  edges.push_back(edge_between(samples, 3, 5));
  edges.push_back(edge_between(samples, 3, 56));
  std::vector<float> suspicion(edges.size(), 0);
  // The edge round the bend is suspect too, but nothing else joins the rows before it.
  suspicion[29] = 1;
  suspicion[59] = suspicion[60] = 2;
  EXPECT_EQ(find_short_circuits(samples, Graph(60, edges), suspicion), std::vector<Id>{60});
}

TEST(NeighborGraph, ListsTheShortCircuitsThatItDrops) {
  const Matrix flat = sheet(1500, 2);
  // A chain from the inner end of the sheet to the layer around it.
  const Matrix ends = rolled((Matrix(2, 2) << 2, 10, 49.8, 10).finished());
  const Vector shares = Vector::LinSpaced(2, 1.0 / 3, 2.0 / 3);
  const Matrix chain = (shares * (ends.row(1) - ends.row(0))).rowwise() + ends.row(0);
  const std::vector<Edge> dropped =
      neighbor_graph(Cloud(stacked(rolled(flat), chain)).near(), true).dropped;
  EXPECT_TRUE(std::any_of(dropped.begin(), dropped.end(), [&](const Edge& edge) {
    return std::max(edge.ends[0], edge.ends[1]) >= flat.rows();
  }));
}

TEST(RestLengths, FollowABendAndACreaseBetterThanChords) {
  const Matrix flat = box(1500, {5, 5}, 1);
  const auto bent = [](double u, double v) { return std::array{std::cos(u), std::sin(u), v}; };
  const auto folded = [](double u, double v) {
    return std::array{std::min(u, 2.5), std::max(u, 2.5), v};
  };
  for (const Matrix& points : {mapped(flat, bent), mapped(flat, folded)}) {
    Graph graph = Cloud(points).graph();
    const auto shortfall = [&] {
      return std::abs(1 - mean_length(graph) / mean_length(graph, flat));
    };
    const double of_chords = shortfall();
    const Vector trust = measure_along(graph, points, local_planes(graph, points, 2));
    EXPECT_LT(shortfall(), of_chords / 2);
    EXPECT_TRUE(trust.minCoeff() > 0 && trust.maxCoeff() <= 1);
  }
}

// A neighbourhood that is narrow by chance has a flatter plane than the others, but no crease.
TEST(RestLengths, AreAllAccurateOnASmoothBend) {
  const auto bent = [](double u, double v) { return std::array{std::cos(u), std::sin(u), v}; };
  for (const unsigned seed : {1, 2, 3}) {
    const Matrix flat = box(1500, {5, 5}, seed);
    const Matrix points = mapped(flat, bent);
    Graph graph = Cloud(points).graph();
    const double of_chords = root_mean_square(node_strain(graph, flat));
    measure_along(graph, points, local_planes(graph, points, 2));
    EXPECT_LT(root_mean_square(node_strain(graph, flat)), of_chords / 5) << seed;
  }
}

}  // namespace
}  // namespace manifold::cloud_shapes
