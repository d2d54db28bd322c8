#pragma once

#include <gtest/gtest.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <functional>
#include <map>

#include "core/api/deform.h"
#include "core/base/disjoint_sets.h"
#include "core/mesh/prepare.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/guide.h"
#include "core/mesh/shape/distortion.h"
#include "core/methods/solid/pipe.h"
#include "core/methods/surface/flatten.h"
#include "support.h"

namespace manifold::mesh_shapes {

using Point = Eigen::Vector3d;
/// A surface over the unit square.
using Chart = std::function<Point(double, double)>;

struct Shape {
  Matrix points = Matrix(0, 3);
  Cells cells;

  Id add_point(const Point& point) {
    points.conservativeResize(points.rows() + 1, 3);
    points.bottomRows(1) = point.transpose();
    return static_cast<Id>(points.rows() - 1);
  }
  void add_polygon(const std::vector<Id>& corners) {
    cells.polygons.items.insert(cells.polygons.items.end(), corners.begin(), corners.end());
    cells.polygons.close_list();
  }
  /// Adds the other's polygons, on points of their own.
  void append(const Shape& other) {
    const auto offset = static_cast<Id>(points.rows());
    points = (Matrix(offset + other.points.rows(), 3) << points, other.points).finished();
    for (Index polygon = 0; polygon < other.cells.polygons.size(); ++polygon) {
      for (const Id corner : other.cells.polygons[polygon]) {
        cells.polygons.items.push_back(offset + corner);
      }
      cells.polygons.close_list();
    }
  }
  [[nodiscard]] Mesh prepare() const { return prepare_mesh(points, cells, {0, points.rows()}); }
  [[nodiscard]] Matrix vertices(const Mesh& mesh) const {
    return rows_of(points, mesh.row_of_vertex);
  }
  [[nodiscard]] std::vector<Link> links(const Mesh& mesh) const {
    return mesh.links(vertices(mesh));
  }
  [[nodiscard]] std::vector<Link> links() const { return links(prepare()); }
  [[nodiscard]] bool needs_seam() const {
    const Mesh mesh = prepare();
    return manifold::needs_seam({vertices(mesh), mesh});
  }
  [[nodiscard]] Outcome flatten(const DeformationOptions& options) const {
    return deform({Features(points), cells, {}, {}, {}}, options);
  }
  /// With the cuts that make its parts discs with holes.
  [[nodiscard]] Mesh cut(const Vector& guide = {}) const {
    Mesh mesh = prepare();
    const Index count = size_of(mesh.row_of_vertex);
    const Vector values = highest_by_label(guide, mesh.vertex_of_point, count);
    Cutting cutting(vertices(mesh), mesh);
    cutting.prices = seam_prices(values, count);
    cutting.cut(marked_sides(cutting.points, cutting.surface, cutting.origins, values));
    cut_open(cutting, false);
    mesh.adopt(cutting, cells.polygons);
    return mesh;
  }
};

enum class Wrap { none, columns, both };

/// Quads on a chart, without those for whose column and row `omit` is true.
inline Shape grid(const Chart& chart, Id columns, Id rows, Wrap wrap = Wrap::none,
                  const std::function<bool(Id, Id)>& omit = nullptr) {
  const Id width = columns + (wrap == Wrap::none ? 1 : 0);
  const Id height = rows + (wrap == Wrap::both ? 0 : 1);
  Shape shape{Matrix(width * height, 3), {}};
  for (Id point = 0; point < width * height; ++point) {
    const Id row = point / width;
    shape.points.row(point) = chart(1.0 * (point % width) / columns, 1.0 * row / rows);
  }
  const auto at = [&](Id column, Id row) { return column % width + row % height * width; };
  for (Id row = 0; row < rows; ++row) {
    for (Id column = 0; column < columns; ++column) {
      if (!omit || !omit(column, row)) {
        shape.add_polygon(
            {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
      }
    }
  }
  return shape;
}

/// The same polygons, each on points of its own.
inline Shape as_soup(const Shape& shape) {
  Shape soup{shape.points(shape.cells.polygons.items, Eigen::indexing::all), shape.cells};
  std::iota(soup.cells.polygons.items.begin(), soup.cells.polygons.items.end(), 0);
  return soup;
}

inline Point plane(double u, double v) { return {u, v, 0}; }
inline Point bumps(double u, double v) { return {u, v, 0.3 * std::sin(5 * u) * std::sin(4 * v)}; }

/// A cylinder, which overlaps itself after more than one turn.
inline Chart cylinder(double radius, double height, double turns = 1) {
  return [=](double u, double v) {
    return Point(radius * std::cos(turns * full_turn * u), radius * std::sin(turns * full_turn * u),
                 height * v);
  };
}

/// The unit sphere between two angles from its pole.
inline Chart sphere(double from = 0, double to = full_turn / 2) {
  return [=](double u, double v) {
    const double polar = from + (to - from) * v;
    return Point(std::sin(polar) * std::cos(full_turn * u),
                 std::sin(polar) * std::sin(full_turn * u), std::cos(polar));
  };
}

inline Point torus(double u, double v) {
  const double radius = 3 + std::cos(full_turn * u);
  return {radius * std::cos(full_turn * v), radius * std::sin(full_turn * v),
          std::sin(full_turn * u)};
}

inline Index piece_count(const Mesh& mesh) {
  DisjointSets pieces(size_of(mesh.row_of_vertex));
  Index count = size_of(mesh.row_of_vertex);
  for (const auto& [a, b, c] : mesh.triangles) {
    count -= pieces.join(a, b) ? 1 : 0;
    count -= pieces.join(a, c) ? 1 : 0;
  }
  return count;
}

/// Each part's map, with no further cut, whether or not it overlaps.
inline Matrix map_of(const Matrix& vertices, const Mesh& mesh, const Progress& progress = {}) {
  Matrix map = Matrix::Zero(vertices.rows(), 2);
  for (const Piece& part : split_into_pieces(vertices, {mesh.triangles, vertices.rows()})) {
    map(part.vertex_ids, Eigen::indexing::all) =
        flatten_part(part, levels_of(part, progress.part(0, 0.25)), {0, true, 200},
                     progress.part(0.25, 1))
            .map;
  }
  return map;
}

/// A mesh laid flat, with figures that are worked out without the code under test.
struct Flat {
  Flat(const Shape& shape, const Mesh& mesh)
      : points(shape.points(mesh.row_of_vertex, Eigen::indexing::all)), map(map_of(points, mesh)) {
    std::map<std::pair<Id, Id>, int> uses;
    for (const auto& [a, b, c] : mesh.triangles) {
      const double doubled = (map(b, 0) - map(a, 0)) * (map(c, 1) - map(a, 1)) -
                             (map(b, 1) - map(a, 1)) * (map(c, 0) - map(a, 0));
      flipped += doubled > 0 ? 0 : 1;
      area += doubled / 2;
      for (const auto& [from, to] : {Link{a, b}, Link{b, c}, Link{c, a}}) {
        ++uses[std::minmax(from, to)];
      }
    }
    for (const auto& [edge, count] : uses) {
      const double length = (map.row(edge.first) - map.row(edge.second)).norm();
      const double rest = (points.row(edge.first) - points.row(edge.second)).norm();
      strain += std::pow(length / rest - 1, 2) / static_cast<double>(uses.size());
      border += count == 1 ? length : 0;
    }
    strain = std::sqrt(strain);
  }
  explicit Flat(const Shape& shape) : Flat(shape, shape.cut()) {}

  Matrix points;
  Matrix map;
  int flipped = 0;
  double area = 0;
  /// The length of the border.
  double border = 0;
  /// The root mean square over the edges.
  double strain = 0;
};

/// The strain of a developable surface.
constexpr double exact = 1e-6;

}  // namespace manifold::mesh_shapes
