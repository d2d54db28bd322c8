#include <Eigen/QR>
#include <random>

#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

/// The number of ways in which the vertices can move without stretching a link.
Index free_motions(const Shape& shape, const Mesh& mesh) {
  const std::vector<Link> links = shape.links(mesh);
  Matrix rigidity = Matrix::Zero(size_of(links), 3 * size_of(mesh.row_of_vertex));
  for (Index link = 0; link < rigidity.rows(); ++link) {
    const auto [from, to] = links[link];
    const RowVector along =
        shape.points.row(mesh.row_of_vertex[to]) - shape.points.row(mesh.row_of_vertex[from]);
    rigidity.block<1, 3>(link, 3 * from) = -along;
    rigidity.block<1, 3>(link, 3 * to) = along;
  }
  return rigidity.cols() - rigidity.colPivHouseholderQr().rank();
}

TEST(PrepareMesh, WeldsASoup) {
  const Shape soup = as_soup(grid(bumps, 6, 5));
  EXPECT_EQ(soup.prepare().row_of_vertex.size(), 7 * 6);
  EXPECT_FALSE(soup.needs_seam());
}

TEST(PrepareMesh, KeepsASlitOpenUnlessItIsATexturesSeam) {
  Shape tube = grid(cylinder(1, 1), 12, 3);
  EXPECT_EQ(tube.cut().row_of_vertex.size(), 13 * 4);
  EXPECT_FALSE(tube.needs_seam());
  tube.cells.is_textured = true;
  EXPECT_EQ(tube.prepare().row_of_vertex.size(), 12 * 4);
}

TEST(PrepareMesh, JoinsPiecesAtTheirBordersButNotLayersThatTouch) {
  Shape halves = grid(plane, 4, 4);
  halves.append(grid([](double u, double v) { return Point(1, v, u); }, 4, 4));
  EXPECT_EQ(halves.prepare().row_of_vertex.size(), 9 * 5);
  Shape stacked = grid(plane, 4, 4);
  stacked.append(
      grid([](double u, double v) { return Point(0.25 + u / 2, 0.25 + v / 2, 0); }, 2, 2));
  EXPECT_EQ(piece_count(stacked.prepare()), 2);
}

TEST(PrepareMesh, WeldsBlocksThroughRoundOffAndGhostCellsButNotTheirSlit) {
  for (const int ghost_rows : {0, 1}) {
    const auto band = [](double from, double height) -> Chart {
      return [=](double u, double v) { return cylinder(1, 1)(u, from + height * v); };
    };
    Shape shape = grid(band(0, 3), 12, 3);
    const Index first_rows = shape.points.rows();
    shape.points = shape.points.cast<float>().cast<double>();
    shape.append(grid(band(3 - ghost_rows, 3 + ghost_rows), 12, 3 + ghost_rows));
    const Mesh mesh = prepare_mesh(shape.points, shape.cells, {0, first_rows, shape.points.rows()});
    EXPECT_EQ(mesh.row_of_vertex.size(), 13 * 7);
    EXPECT_EQ(mesh.triangles.size(), 2 * 12 * 6);
    EXPECT_FALSE(needs_seam({shape.vertices(mesh), mesh}));
  }
}

TEST(PrepareMesh, WindsAsMostOfTheSurfaceIs) {
  Shape shape = grid(plane, 5, 5);
  for (const Index polygon : {0, 1, 7, 12}) {
    const auto first = shape.cells.polygons.items.begin() + 4 * polygon;
    std::reverse(first, first + 4);
  }
  for (const auto& [a, b, c] : shape.cut().triangles) {
    const Point origin = shape.points.row(a);
    EXPECT_GT((Point(shape.points.row(b)) - origin).cross(Point(shape.points.row(c)) - origin).z(),
              0);
  }
}

TEST(PrepareMesh, LeavesOutUnusedAndNonFinitePoints) {
  Shape shape = grid(plane, 3, 3);
  shape.points(0, 2) = std::nan("");
  const Id unused = shape.add_point({5, 5, 5});
  const Mesh mesh = shape.prepare();
  EXPECT_EQ(mesh.vertex_of_point[0], no_id);
  EXPECT_EQ(mesh.vertex_of_point[unused], no_id);
  EXPECT_EQ(mesh.triangles.size(), 16);
  EXPECT_TRUE(Shape().links().empty());
}

TEST(PrepareMesh, TriangulatesAConcavePolygon) {
  constexpr int teeth = 200;
  Shape comb;
  for (int tooth = 0; tooth < teeth; ++tooth) {
    for (const Point& point : {Point(0, 0, 0), {1, 0, 0}, {1, 3, 4}, {2, 3, 4}}) {
      comb.add_point(point + Point(2 * tooth, 0, 0));
    }
  }
  comb.add_point({2 * teeth, 6, 8});
  comb.add_point({0, 6, 8});
  std::vector<Id> corners(comb.points.rows());
  std::iota(corners.begin(), corners.end(), 0);
  comb.add_polygon(corners);
  EXPECT_LT(comb.links().size(), 3 * corners.size());
  EXPECT_NEAR(Flat(comb).area / (15 * teeth), 1, exact);
}

TEST(PrepareMesh, KeepsCellsThatTouchAtACornerInPlace) {
  const auto scattered = [](Id column, Id row) { return (column + row) % 2 == 1 && row % 5 != 0; };
  const Shape shape = grid(cylinder(1, 2, 0.8), 12, 10, Wrap::none, scattered);
  EXPECT_FALSE(shape.needs_seam());
  EXPECT_LT(Flat(shape).strain, exact);
}

TEST(PrepareMesh, MakesSolidsRigidWithFewLinks) {
  std::mt19937 random(1);
  std::normal_distribution<double> normal;
  for (const Index corners : {4, 6, 8, 10, 27, 60}) {
    Shape solid;
    while (solid.points.rows() < corners) {
      solid.cells.solids.items.push_back(
          solid.add_point({normal(random), normal(random), normal(random)}));
    }
    solid.cells.solids.close_list();
    const Mesh mesh = solid.prepare();
    EXPECT_EQ(free_motions(solid, mesh), 6);
    EXPECT_LT(size_of(solid.links()), 5 * corners);
    EXPECT_TRUE(mesh.is_solid);
  }
}

TEST(PrepareMesh, JoinsTheEndsOfASegmentOfNoLength) {
  Shape line;
  for (const double x : {0, 1, 1, 2}) {
    line.add_point({x, 0, 0});
  }
  line.cells.segments = {{0, 1}, {1, 2}, {2, 3}};
  const Mesh mesh = line.prepare();
  EXPECT_EQ(mesh.vertex_of_point, (std::vector<Id>{0, 1, 1, 2}));
  EXPECT_EQ(line.links(), (std::vector<Link>{{0, 1}, {1, 2}}));
}

/// A grid with cells missing, repeated, reversed and added at random, and some points displaced.
Shape damaged_shape(std::mt19937& random) {
  const auto below = [&](Index limit) { return static_cast<Id>(random() % limit); };
  const std::array<std::pair<Chart, Wrap>, 4> kinds{{{bumps, Wrap::none},
                                                     {cylinder(1, 2), Wrap::columns},
                                                     {sphere(), Wrap::columns},
                                                     {torus, Wrap::both}}};
  const auto& [chart, wrap] = kinds[below(4)];
  const Id missing_percent = below(3) * below(20);
  const Id columns = 3 + below(12);
  Shape shape = grid(chart, columns, 3 + below(12), wrap,
                     [&](Id /*column*/, Id /*row*/) { return below(100) < missing_percent; });
  for (Id faults = below(12); faults > 0 && shape.cells.polygons.size() > 0; --faults) {
    const Span<const Id> cell = shape.cells.polygons[below(shape.cells.polygons.size())];
    std::vector<Id> corners(cell.begin(), cell.end());
    switch (below(6)) {
      case 0:
        shape.points.row(corners[0]) = shape.points.row(corners[1]);
        break;
      case 1:
        shape.points.row(corners[0]) =
            (shape.points.row(corners[1]) + shape.points.row(corners.back())) / 2;
        break;
      case 2:
        shape.add_polygon({corners.rbegin(), corners.rend()});
        break;
      case 3:
        shape.add_polygon({corners[0], corners[1], corners[1]});
        break;
      case 4:
        shape.add_polygon({corners[0], corners[1], below(shape.points.rows())});
        break;
      default:
        corners.resize(3 + below(5));
        std::generate(corners.begin(), corners.end(), [&] { return below(shape.points.rows()); });
        shape.add_polygon(corners);
    }
  }
  return below(4) == 0 ? as_soup(shape) : shape;
}

TEST(PrepareMesh, MakesAnyDamagedMeshFitToFlatten) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Shape shape = damaged_shape(random);
    const Mesh mesh = shape.cut();
    for (const auto& [from, to] : shape.links(mesh)) {
      ASSERT_NE(shape.points.row(mesh.row_of_vertex[from]),
                shape.points.row(mesh.row_of_vertex[to]));
    }
    ASSERT_EQ(size_of(mesh.vertex_of_point), shape.points.rows() + size_of(mesh.seam.copied_rows));
    EXPECT_NO_THROW(EXPECT_EQ(Flat(shape, mesh).flipped, 0));
    const Outcome flat = shape.flatten(seed % 2 == 0 ? as_surface() : in_plane());
    EXPECT_TRUE(flat.coordinates.allFinite() && flat.player.at(0.5).positions.allFinite());
    EXPECT_EQ(flat.verdict.overlap, 0);
  }
}

}  // namespace
}  // namespace manifold::mesh_shapes
