#pragma once

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/errors.h"
#include "core/data/cells.h"
#include "core/mesh/shape/plane.h"

// Corner k of triangle t has the id 3t + k, and so has the side from it to the next corner.
namespace manifold {

using Triangle = std::array<Id, 3>;

/// Lengths or scores this close count as equal, so that round-off, and with it the pose of a
/// regular mesh, does not decide between them.
constexpr double tie_margin = 1e-5;

inline Id next_corner(Id corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }
inline Id previous_corner(Id corner) { return corner % 3 == 0 ? corner + 2 : corner - 1; }

inline Eigen::Vector3d position(const Matrix& points, Id row) {
  return Eigen::Map<const Eigen::Vector3d>(points.row(row).data());
}

/// Unlike position(), this takes points of any width.
inline double distance_between(const Matrix& points, Id first, Id second) {
  return points.cols() == 3 ? (position(points, first) - position(points, second)).norm()
                            : (points.row(first) - points.row(second)).norm();
}

/// std::atan2 for a `rise` that is not negative, and quicker.
inline double angle_of(double rise, double run) {
  return rise == 0 && run == 0 ? 0
         : run > 0             ? std::atan(rise / run)
                               : pi / 2 - std::atan(run / rise);
}

/// In radians, from 0 to pi.
double angle_between(const Eigen::Vector3d& first, const Eigen::Vector3d& second);

/// Triangles that know their neighbours. They need not be wound one way.
struct Surface {
  Surface() = default;
  Surface(std::vector<Triangle> triangles, Index vertex_count);

  /// In `mates`: no other triangle has the side, or more than one has.
  static constexpr Id border = -1;
  static constexpr Id crowded = -2;

  [[nodiscard]] Id corner_count() const { return static_cast<Id>(mates.size()); }
  [[nodiscard]] Id vertex(Id corner) const { return triangles[corner / 3][corner % 3]; }
  [[nodiscard]] Link ends(Id side) const { return {vertex(side), vertex(next_corner(side))}; }
  /// True for one of two mates, and for every side that has no mate.
  [[nodiscard]] bool stands_for_edge(Id side) const { return mates[side] < side; }

  std::vector<Triangle> triangles;
  Index vertex_count = 0;
  /// For each side, the side of the neighbouring triangle that lies on it.
  std::vector<Id> mates;
};

/// How far from flat the triangles of two sides on one edge are: from 0 to pi. 0 if one has no
/// area.
double bend_between(const Matrix& points, const Surface& surface, Id side, Id other_side);

/// Labels each corner with its fan: the corners round one vertex that are joined by mated sides.
std::vector<Id> label_fans(const Surface& surface);

/// Whether no edge is crowded and no vertex has more than one fan.
bool is_manifold(const Surface& surface);

/// Whether no side is on a border.
inline bool is_watertight(const Surface& surface) {
  return std::count(surface.mates.begin(), surface.mates.end(), Surface::border) == 0;
}

/// The number of fans at each vertex.
std::vector<Id> count_fans(const Surface& surface, const std::vector<Id>& fan_of_corner);

/// Whether all neighbours are wound alike, and no edge is crowded.
bool is_wound_one_way(const Surface& surface);

/// The border loops of a manifold that is wound one way, each in order with the surface on its
/// left. The one through `outline_vertex` comes first.
Lists<Id> trace_loops(const Surface& surface, Id outline_vertex);

/// The triangles, with each part wound as most of its area is.
std::vector<Triangle> wind_one_way(const Matrix& points, const Surface& surface);

/// Triangles that are connected by their vertices, numbered on their own.
struct SurfacePart {
  Surface surface;
  Matrix points;
  /// The ids that the part's vertices and triangles have in the whole.
  std::vector<Id> vertex_ids;
  std::vector<Id> triangle_ids;
};

std::vector<SurfacePart> split_into_parts(const Matrix& points, const Surface& surface);

/// As long as twice the triangle's area.
inline Eigen::Vector3d normal_of(const Matrix& points, const Triangle& triangle) {
  const Eigen::Vector3d base = position(points, triangle[0]);
  return (position(points, triangle[1]) - base).cross(position(points, triangle[2]) - base);
}

/// The triangles at each of `count` vertices. corners_of(index) gives those of one.
template <class CornersOf>
Lists<Id> triangles_by_vertex(Index count, Index triangles, const CornersOf& corners_of) {
  return collect_lists<Id>(count, [&](const auto& add) {
    for (Id triangle = 0; triangle < triangles; ++triangle) {
      for (const Id vertex : corners_of(triangle)) {
        add(vertex, triangle);
      }
    }
  });
}

}  // namespace manifold
