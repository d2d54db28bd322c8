#pragma once

#include <algorithm>
#include <cmath>

#include "core/mesh/shape/surface.h"

namespace manifold {

/// The lengths of a triangle's sides. Side k runs from corner k to the next.
using Sides = std::array<double, 3>;

inline Sides sides_of(const Matrix& points, const Triangle& triangle) {
  return {distance_between(points, triangle[0], triangle[1]),
          distance_between(points, triangle[1], triangle[2]),
          distance_between(points, triangle[2], triangle[0])};
}

/// Heron's formula; 0 for sides that do not close.
inline double area_of(const Sides& sides) {
  const auto [a, b, c] = sides;
  return std::sqrt(std::max(0.0, (a + b + c) * (a + b - c) * (a - b + c) * (b + c - a))) / 4;
}

/// The dot product of the two sides that leave a corner.
inline double dot_at(const Sides& sides, int corner) {
  const double out = sides[corner];
  const double across = sides[(corner + 1) % 3];
  const double back = sides[(corner + 2) % 3];
  return (out * out + back * back - across * across) / 2;
}

inline double angle_at(const Sides& sides, int corner) {
  return angle_of(2 * area_of(sides), dot_at(sides, corner));
}

/// 1 for an equilateral triangle, 0 for one with no area.
inline double roundness(const Sides& sides) {
  const auto [a, b, c] = sides;
  return 4 * std::sqrt(3.0) * area_of(sides) / (a * a + b * b + c * c);
}

/// A side this much shorter than another of its cell has no length but for round-off.
constexpr double vanishing_side = 1e-6;

/// The area of a triangle that has none in the input, over its shortest times its longest side.
/// Too little to strain its neighbours, and enough for the solver.
constexpr double least_thickness = 1e-4;

/// The area, raised where the corners lie on one line.
inline double solid_area_of(const Sides& sides) {
  const auto [shortest, longest] = std::minmax({sides[0], sides[1], sides[2]});
  return std::max(area_of(sides), least_thickness * shortest * longest / 2);
}

}  // namespace manifold
