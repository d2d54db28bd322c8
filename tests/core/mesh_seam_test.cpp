#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

double polygon_length(double radius, int sides) {
  return sides * 2 * radius * std::sin(full_turn / 2 / sides);
}

bool has_window(Id column, Id row) { return column % 8 / 2 == 1 && row % 6 / 2 == 1; }

/// A guide that is 1 at the points for which `is_marked` holds.
Vector marks(const Shape& shape, const std::function<bool(Id)>& is_marked) {
  Vector guide(shape.points.rows());
  for (Id point = 0; point < guide.size(); ++point) {
    guide[point] = is_marked(point) ? 1 : 0;
  }
  return guide;
}

TEST(Seam, MakesARectangleOfATube) {
  for (const auto& [height, rows] : {std::pair(5.0, 20), {0.05, 1}, {100.0, 3}}) {
    const Shape tube = grid(cylinder(1, height), 30, rows, Wrap::columns);
    const Mesh mesh = tube.cut();
    EXPECT_TRUE(tube.needs_seam());
    EXPECT_EQ(size_of(mesh.seam.copied_rows), rows + 1);
    const Flat flat(tube, mesh);
    EXPECT_LT(flat.strain, exact);
    EXPECT_NEAR(flat.border, 2 * (polygon_length(1, 30) + height), 1e-4);
  }
}

TEST(Seam, IsNotMadeUnlessAsked) {
  const Shape ring = grid(torus, 10, 20, Wrap::both);
  const Mesh mesh = ring.prepare();
  EXPECT_TRUE(ring.needs_seam());
  EXPECT_EQ(mesh.row_of_vertex.size(), 200);
  EXPECT_TRUE(mesh.seam.copied_rows.empty() && mesh.seam.corners.empty());
}

TEST(Seam, KeepsEveryPolygonWhole) {
  // The quads are so skewed that their diagonals would be the shorter way.
  const Chart twisted = [](double u, double v) { return cylinder(1, 1)(u + v / 2, v); };
  const Shape tube = grid(twisted, 20, 10, Wrap::columns);
  const Mesh mesh = tube.cut();
  const Flat flat(tube, mesh);
  const std::vector<Id>& corners = mesh.seam.corners;
  ASSERT_EQ(corners.size(), tube.cells.polygons.items.size());
  for (std::size_t item = 0; item < corners.size(); ++item) {
    const Id copy = corners[item] - static_cast<Id>(tube.points.rows());
    EXPECT_EQ(copy < 0 ? corners[item] : mesh.seam.copied_rows[copy],
              tube.cells.polygons.items[item]);
    const Id from = mesh.vertex_of_point[corners[item]];
    const Id to = mesh.vertex_of_point[corners[item / 4 * 4 + (item + 1) % 4]];
    EXPECT_NEAR((flat.map.row(from) - flat.map.row(to)).norm(),
                (flat.points.row(from) - flat.points.row(to)).norm(), 1e-4);
  }
}

TEST(Seam, SparesSheetsWithHoles) {
  for (const Chart& chart : {Chart(plane), Chart(bumps), cylinder(1, 3, 1.7)}) {
    const Shape sheet = grid(chart, 32, 18, Wrap::none, has_window);
    EXPECT_FALSE(sheet.needs_seam());
    EXPECT_EQ(Flat(sheet).flipped, 0);
  }
  EXPECT_LT(Flat(grid(cylinder(1, 3, 1.7), 32, 18, Wrap::none, has_window)).strain, exact);
  EXPECT_FALSE(grid(sphere(0.6, full_turn / 4), 30, 10, Wrap::columns).needs_seam());
}

TEST(Seam, IsNotLedToTheWindowsOfATube) {
  const Shape tube = grid(cylinder(1, 3), 32, 18, Wrap::columns, has_window);
  EXPECT_LE(tube.cut().seam.copied_rows.size(), 19);
  EXPECT_LT(Flat(tube).strain, exact);
}

TEST(Seam, OpensConesAndBarrels) {
  const Chart cone = [](double u, double v) { return cylinder(1 + v, 1)(u, v); };
  EXPECT_LT(Flat(grid(cone, 30, 5, Wrap::columns)).strain, exact);
  EXPECT_EQ(grid(sphere(0.9, 2.2), 30, 8, Wrap::columns).cut().seam.copied_rows.size(), 9);
}

TEST(Seam, GivesBallsLowDistortion) {
  for (const double hole : {0.0, 0.05}) {
    const Flat flat(grid(sphere(hole), 30, 20, Wrap::columns));
    EXPECT_EQ(flat.flipped, 0);
    EXPECT_LT(flat.strain, 0.1);
    EXPECT_NEAR(flat.area / (2 * full_turn), 1, 0.05);
  }
}

TEST(Seam, GivesACubeItsNet) {
  Shape cube;
  for (int face = 0; face < 6; ++face) {
    const Chart chart = [&](double u, double v) {
      Point point;
      point({face % 3, (face + 1) % 3, (face + 2) % 3}) << u, v, face < 3 ? 0 : 1;
      return point;
    };
    cube.append(as_soup(grid(chart, 4, 4)));
  }
  const Flat flat(cube);
  EXPECT_LT(flat.strain, exact);
  // Seven edges are the least that will do.
  EXPECT_LT(flat.border, 2 * 8);
}

TEST(Seam, GivesACanWithLooseLidsItsNet) {
  Shape can = grid(cylinder(0.5, 1), 6, 1, Wrap::columns);
  for (Id lid = 0; lid < 2; ++lid) {
    std::vector<Id> corners(6);
    for (Id corner = 0; corner < 6; ++corner) {
      corners[corner] = can.add_point(can.points.row(6 * lid + corner));
    }
    can.add_polygon(corners);
  }
  EXPECT_EQ(piece_count(can.cut()), 1);
  EXPECT_LT(Flat(can).strain, exact);
}

TEST(Seam, OpensHandles) {
  const auto punctured = [](Id column, Id row) { return column < 3 && row < 3; };
  for (const Shape& ring :
       {grid(torus, 16, 40, Wrap::both), grid(torus, 16, 40, Wrap::both, punctured)}) {
    const Mesh mesh = ring.cut();
    EXPECT_EQ(piece_count(mesh), 1);
    EXPECT_LT(mesh.seam.copied_rows.size(), 80);
    EXPECT_LT(Flat(ring, mesh).strain, 0.2);
  }
}

TEST(Seam, CutsAcrossAMoebiusStrip) {
  const Chart moebius = [](double u, double v) {
    const double radius = 3 + (v - 0.5) * std::cos(full_turn * u / 2);
    return Point(radius * std::cos(full_turn * u), radius * std::sin(full_turn * u),
                 (v - 0.5) * std::sin(full_turn * u / 2));
  };
  const Shape strip = as_soup(grid(moebius, 40, 4));
  EXPECT_EQ(strip.prepare().row_of_vertex.size(), 40 * 5);
  EXPECT_EQ(strip.cut().row_of_vertex.size(), 41 * 5);
  EXPECT_LT(Flat(strip).strain, 0.01);
}

TEST(Seam, FollowsHighValuesOfTheGuide) {
  const Shape tube = grid(cylinder(1, 3), 20, 10, Wrap::columns);
  const Mesh mesh = tube.cut(tube.points.col(1));
  ASSERT_EQ(mesh.seam.copied_rows.size(), 11);
  for (const Id row : mesh.seam.copied_rows) {
    EXPECT_DOUBLE_EQ(tube.points(row, 1), 1);
  }
}

TEST(Seam, IsTheMarkedPathEvenInADisc) {
  const Shape sheet = grid(bumps, 10, 10);
  const auto on_bent_line = [](Id point) {
    return (point % 11 == 5 && point / 11 <= 5) || (point / 11 == 5 && point % 11 / 3 == 2);
  };
  const Mesh mesh = sheet.cut(marks(sheet, on_bent_line));
  EXPECT_FALSE(sheet.needs_seam());
  // All nine but the tip.
  EXPECT_EQ(mesh.seam.copied_rows.size(), 8);
  EXPECT_TRUE(
      std::all_of(mesh.seam.copied_rows.begin(), mesh.seam.copied_rows.end(), on_bent_line));
  EXPECT_LT(Flat(sheet, mesh).strain, Flat(sheet).strain);
}

TEST(Seam, IsOnlySteeredByAMarkedRegion) {
  const Shape tube = grid(cylinder(1, 3), 20, 10, Wrap::columns);
  const auto in_band = [](Id point) { return point % 20 / 4 == 2; };
  const Mesh mesh = tube.cut(marks(tube, in_band));
  EXPECT_EQ(mesh.seam.copied_rows.size(), 11);
  EXPECT_TRUE(std::all_of(mesh.seam.copied_rows.begin(), mesh.seam.copied_rows.end(), in_band));
}

TEST(Seam, TakesAFinOffAndKeepsTheSheet) {
  Shape shape = grid(plane, 4, 4);
  Id top = shape.add_point({0, 0.5, 1});
  for (Id foot = 10; foot < 14; ++foot, ++top) {
    shape.add_polygon({foot, foot + 1, shape.add_point({(foot - 9) / 4.0, 0.5, 1}), top});
  }
  EXPECT_FALSE(shape.needs_seam());
  EXPECT_EQ(piece_count(shape.prepare()), 1);
  EXPECT_EQ(piece_count(shape.cut()), 2);
  EXPECT_LT(Flat(shape).strain, exact);
}

}  // namespace
}  // namespace manifold::mesh_shapes
