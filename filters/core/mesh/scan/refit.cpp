#include "core/mesh/scan/refit.h"

#include "core/mesh/scan/footing.h"

namespace manifold {
namespace {

// Returns the RMS distance of the points from the surface as it was.
double move_to_middle(const Matrix& points, const std::vector<Id>& starts,
                      const std::vector<Triangle>& triangles, Matrix& vertices) {
  const Footing footing = find_footing(Ground::of(vertices, triangles, true), points, starts);
  const Matrix misses = points - footing.reduction(triangles).extend(vertices);
  Matrix sums = Matrix::Zero(vertices.rows(), vertices.cols());
  // A vertex with few points stays near where it is.
  constexpr double inertia = 2;
  Vector totals = Vector::Constant(vertices.rows(), inertia);
  for (Index point = 0; point < points.rows(); ++point) {
    for (int corner = 0; corner < 3; ++corner) {
      const Id vertex = triangles[footing.triangles[point]][corner];
      const double weight = std::clamp(footing.weights(point, corner), 0.0, 1.0);
      sums.row(vertex) += weight * misses.row(point);
      totals[vertex] += weight;
    }
  }
  vertices += totals.cwiseInverse().asDiagonal() * sums;
  return root_mean_square(misses.rowwise().norm());
}

// Four triangles in place of each.
void divide(Matrix& vertices, std::vector<Triangle>& triangles) {
  const Surface surface(triangles, vertices.rows());
  std::vector<Id> middles(surface.corner_count());
  std::array<std::vector<Id>, 2> ends{all_ids(vertices.rows()), all_ids(vertices.rows())};
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (const Id mate = surface.mates[side]; mate >= 0 && mate < side) {
      middles[side] = middles[mate];
    } else {
      middles[side] = static_cast<Id>(ends[0].size());
      ends[0].push_back(surface.ends(side)[0]);
      ends[1].push_back(surface.ends(side)[1]);
    }
  }
  vertices = (rows_of(vertices, ends[0]) + rows_of(vertices, ends[1])) / 2;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    triangles[side / 3][side % 3] = middles[side];
    triangles.push_back({surface.vertex(side), middles[side], middles[previous_corner(side)]});
  }
}

}  // namespace

void refit(const Matrix& points, const std::vector<Id>& starts, Matrix& vertices,
           std::vector<Triangle>& triangles) {
  // The largest slope that noise may give a triangle. Beyond it, dividing the triangles would add
  // more false length than it recovers at bends.
  constexpr double steepest = 0.05;
  constexpr Index least_points = 8;
  constexpr Index enough_points = 150000;
  constexpr Index most_vertices = 12000;
  constexpr int moves = 3;
  std::vector<Id> some = spread_subset(points.rows(), enough_points);
  const auto is_loose = [&](Id point) { return starts[point] == no_id; };
  some.erase(std::remove_if(some.begin(), some.end(), is_loose), some.end());
  const Matrix chosen = rows_of(points, some);
  const std::vector<Id> chosen_starts = ids_at(starts, some);
  while (chosen.rows() >= least_points * vertices.rows()) {
    double scatter = 0;
    for (int move = 0; move < moves; ++move) {
      scatter = move_to_middle(chosen, chosen_starts, triangles, vertices);
    }
    const double side = Ground{vertices, triangles, {}}.usual_side();
    const Index finer = 4 * vertices.rows();
    const double each = static_cast<double>(chosen.rows()) / static_cast<double>(finer);
    if (finer > most_vertices || chosen.rows() < least_points * finer ||
        scatter / std::sqrt(each) > steepest * side / 2) {
      return;
    }
    divide(vertices, triangles);
  }
}

}  // namespace manifold
