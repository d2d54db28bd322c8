#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/mesh/shape/surface.h"

namespace manifold {

template <class Row>
struct FootIn {
  /// Of the corners, for the nearest point of the triangle's plane.
  Eigen::Vector3d weights;
  /// From the nearest point of the triangle itself. Infinite if it has no area.
  Row way;
};

template <class Row>
FootIn<Row> foot_in(const Row& a, const Row& b, const Row& c, const Row& point) {
  constexpr double least_sine = 1e-6;
  const Row first = b - a;
  const Row second = c - a;
  const Row offset = point - a;
  const double shared = first.dot(second);
  const double squares = first.squaredNorm() * second.squaredNorm();
  const double determinant = squares - shared * shared;
  if (!(determinant > least_sine * least_sine * squares)) {
    return {Eigen::Vector3d::UnitX(), Row::Constant(point.size(), INFINITY)};
  }
  const double u = (second.squaredNorm() * first - shared * second).dot(offset) / determinant;
  const double v = (first.squaredNorm() * second - shared * first).dot(offset) / determinant;
  const Eigen::Vector3d weights(1 - u - v, u, v);
  if (weights.minCoeff() >= 0) {
    return {weights, offset - u * first - v * second};
  }
  const auto from_side = [](const Row& along, const Row& way) -> Row {
    return way - std::clamp(way.dot(along) / along.squaredNorm(), 0.0, 1.0) * along;
  };
  return {weights, std::min({from_side(first, offset), from_side(second, offset),
                             from_side(c - b, point - b)},
                            [](const Row& one, const Row& other) {
                              return one.squaredNorm() < other.squaredNorm();
                            })};
}

/// Finds triangles in space. There must be some, and both arguments must outlive it.
class TriangleSearch {
 public:
  TriangleSearch(const Matrix& vertices, const std::vector<Triangle>& triangles);
  ~TriangleSearch();

  /// The nearest one that has an area, or else the first, and the way from it to the point.
  [[nodiscard]] std::pair<Id, Eigen::Vector3d> nearest(const Eigen::Vector3d& point) const;
  /// The same one; `no_id` if it is so far that the nearest vertex tells as much. Many would then
  /// be about as near, and the search slow.
  [[nodiscard]] Id nearest_if_close(const Eigen::Vector3d& point) const;
  /// How far a ray goes until it meets a triangle from behind; infinite if it meets none.
  [[nodiscard]] double way_out(const Eigen::Vector3d& origin, const Eigen::Vector3d& heading) const;

 private:
  struct Tree;
  std::unique_ptr<const Tree> tree_;
};

}  // namespace manifold
