#include "cloud_shapes.h"
#include "core/methods/solid/chords.h"
#include "mesh_shapes.h"

namespace manifold::mesh_shapes {
namespace {

using cloud_shapes::largest_gap;
using cloud_shapes::shape_error;
using cloud_shapes::warns_of;

/// One layer of bricks, a unit thick, on a cylinder. It is closed if it goes all the way round.
struct Wall : Shape {
  Wall(double radius, double length, double width) {
    const bool is_closed = length >= full_turn * radius;
    const auto face = [&](double height) {
      return grid(cylinder(radius + height, width, length / radius / full_turn), 60, 6,
                  is_closed ? Wrap::columns : Wrap::none);
    };
    const Shape inner = face(-0.5);
    const auto count = static_cast<Id>(inner.points.rows());
    points = cloud_shapes::stacked(inner.points, face(0.5).points);
    const auto add = [](Lists<Id>& lists, const std::vector<Id>& corners) {
      lists.items.insert(lists.items.end(), corners.begin(), corners.end());
      lists.close_list();
    };
    for (Index quad = 0; quad < inner.cells.polygons.size(); ++quad) {
      const Span<const Id> at = inner.cells.polygons[quad];
      add(cells.solids,
          {at[0], at[1], at[2], at[3], at[0] + count, at[1] + count, at[2] + count, at[3] + count});
      add(cells.skin, {at[3], at[2], at[1], at[0]});
      add(cells.skin, {at[0] + count, at[1] + count, at[2] + count, at[3] + count});
      // The faces between bricks come twice, as those between blocks do.
      for (int side = 0; side < 4; ++side) {
        const Id from = at[side];
        const Id to = at[(side + 1) % 4];
        add(cells.skin, {from, to, to + count, from + count});
      }
    }
    const Matrix flat = cloud_shapes::lattice(61, 7, length, width);
    truth = cloud_shapes::stacked(flat, flat);
    heights = Vector::Constant(2 * Index{count}, 0.5);
    heights.head(count) *= -1;
  }

  [[nodiscard]] Shape as_skin() const {
    Shape skin{points, {}};
    for (const Triangle& triangle : skin_of(points, cells.skin, all_ids(points.rows()))) {
      skin.add_polygon({triangle.begin(), triangle.end()});
    }
    return skin;
  }

  Matrix truth;
  Vector heights;
};

TEST(Slab, OfCellsOrAsASkinIsABlankWithItsThickness) {
  const Wall wall(6, 25, 15);
  for (const Shape& shape : {Shape(wall), wall.as_skin()}) {
    for (const DeformationOptions& options : {as_surface(), DeformationOptions()}) {
      const Outcome result = shape.flatten(options);
      EXPECT_LT(shape_error(result.coordinates.leftCols(2), wall.truth), 0.003);
      EXPECT_LT(largest_gap(result.heights, wall.heights), 0.1);
      EXPECT_LT(largest_gap(result.player.at(1).positions.col(2), result.heights), 1e-9);
      EXPECT_TRUE(result.warnings.empty() && result.seam.copied_rows.empty());
    }
  }
}

TEST(Slab, ThatIsATubeIsCutBetweenWholeCells) {
  const Wall wall(6, 6 * full_turn, 15);
  const Outcome result = wall.flatten(as_surface());
  const std::vector<Id>& corners = result.seam.solid_corners;
  ASSERT_EQ(corners.size(), wall.cells.solids.items.size());
  const Matrix places = result.player.at(1).positions;
  double volume = 0;
  for (std::size_t first = 0; first < corners.size(); first += 8) {
    const auto edge = [&](int corner) -> Point {
      return places.row(corners[first + corner]) - places.row(corners[first]);
    };
    EXPECT_NEAR(edge(1).norm(), 6 * full_turn / 60, 0.1);
    volume += edge(1).cross(edge(3)).dot(edge(4));
  }
  EXPECT_NEAR(volume / (6 * full_turn * 15), 1, 0.02);
  EXPECT_TRUE(warns_of(wall.flatten({}), "keeps its shape"));
}

TEST(Slab, ThatIsABarIsStraightenedAndABlockKeepsItsShape) {
  const Wall bar(6, 20, 1);
  for (const Shape& shape : {Shape(bar), bar.as_skin()}) {
    const Matrix straight = shape.flatten(as_surface()).coordinates;
    EXPECT_NEAR(straight.col(0).maxCoeff() - straight.col(0).minCoeff(), 20, 0.3);
    EXPECT_LT(straight.rightCols(2).rowwise().norm().maxCoeff(), 0.8);
  }
  const Wall block(6, 1.5, 1.2);
  const Outcome kept = block.flatten(as_surface());
  EXPECT_LT(shape_error(kept.coordinates, block.points), 1e-6);
  EXPECT_TRUE(warns_of(kept, "keeps its shape"));
}

}  // namespace
}  // namespace manifold::mesh_shapes
