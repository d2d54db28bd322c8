#include "core/mesh/scan/holes.h"

#include <algorithm>

#include "core/base/subset.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

// The border sides in loops that pass no vertex twice, even where holes touch.
std::vector<std::vector<Id>> simple_loops(const Surface& surface) {
  std::vector<std::vector<Id>> leaving(surface.vertex_count);
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0) {
      leaving[surface.vertex(side)].push_back(side);
    }
  }
  std::vector<std::vector<Id>> loops;
  std::vector<Id> step_at(surface.vertex_count, no_id);
  for (Id first = 0; first < surface.vertex_count; ++first) {
    std::vector<Id> path;
    for (Id vertex = first; !leaving[vertex].empty();) {
      step_at[vertex] = static_cast<Id>(path.size());
      path.push_back(leaving[vertex].back());
      leaving[vertex].pop_back();
      vertex = surface.ends(path.back())[1];
      if (const Id step = step_at[vertex]; step != no_id) {
        for (const Id side : loops.emplace_back(path.begin() + step, path.end())) {
          step_at[surface.vertex(side)] = no_id;
        }
        path.resize(step);
      }
    }
  }
  return loops;
}

}  // namespace

void fill_small_holes(Matrix& vertices, std::vector<Triangle>& triangles) {
  constexpr Index most_sides = 10;
  const Surface surface(triangles, vertices.rows());
  std::vector<RowVector> centres;
  for (const std::vector<Id>& loop : simple_loops(surface)) {
    std::vector<Id> corners(loop.size());
    std::transform(loop.begin(), loop.end(), corners.begin(),
                   [&](Id side) { return surface.vertex(side); });
    const RowVector centre = rows_of(vertices, corners).colwise().mean();
    // Round a hole the surface lies further out than the loop; at the end of a tube, beside it.
    constexpr double least_widening = 0.3;
    double widening = 0;
    double least_round = INFINITY;
    for (const Id side : loop) {
      const RowVector from = vertices.row(surface.ends(side)[0]) - centre;
      const RowVector to = vertices.row(surface.ends(side)[1]) - centre;
      const RowVector beyond = vertices.row(surface.vertex(previous_corner(side))) - centre;
      widening += (from + to).normalized().dot((2 * beyond - from - to).normalized());
      least_round = std::min(least_round, roundness({from.norm(), to.norm(), (to - from).norm()}));
    }
    if (size_of(loop) <= most_sides && least_round > least_thickness &&
        widening > least_widening * static_cast<double>(loop.size())) {
      for (const Id side : loop) {
        const auto [from, to] = surface.ends(side);
        triangles.push_back({to, from, static_cast<Id>(vertices.rows() + size_of(centres))});
      }
      centres.push_back(centre);
    }
  }
  vertices.conservativeResize(vertices.rows() + size_of(centres), Eigen::NoChange);
  for (Index index = 0; index < size_of(centres); ++index) {
    vertices.row(surface.vertex_count + index) = centres[index];
  }
}

}  // namespace manifold
