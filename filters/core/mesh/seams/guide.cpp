#include "core/mesh/seams/guide.h"

#include <limits>

#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

// A seam goes up to a hundred times as far to stay where the guide is highest.
constexpr double lowest_price = 0.01;
// A line fills a triangle only at some of its bends; a band fills one or two for each vertex.
constexpr double most_filled_per_vertex = 0.7;

/// The guide from 0 at its lowest to 1 at its highest.
Eigen::ArrayXd normalised(const Vector& guide, Index vertex_count) {
  if (guide.size() == 0) {
    return Eigen::ArrayXd::Zero(vertex_count);
  }
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const auto finite = guide.array().isFinite();
  const double low = finite.select(guide, infinity).minCoeff();
  const double high = finite.select(guide, -infinity).maxCoeff();
  if (!(high > low)) {
    return Eigen::ArrayXd::Zero(vertex_count);
  }
  return finite.select((guide.array() - low) / (high - low), 0.0);
}

}  // namespace

Vector seam_prices(const Vector& guide, Index vertex_count) {
  return 1 + lowest_price - normalised(guide, vertex_count);
}

std::vector<Id> marked_sides(const Matrix& points, const Surface& surface,
                             const std::vector<Facets::Origin>& origins, const Vector& guide) {
  const Eigen::ArrayXd marks = normalised(guide, surface.vertex_count);
  if (marks.sum() == 0 || (marks > 0 && marks < 1).any()) {
    return {};
  }
  // Where a line bends round a triangle, the longest side is a short cut, not a part of it.
  std::vector<bool> is_spared(surface.corner_count());
  double filled = 0;
  for (Id triangle = 0; triangle < size_of(surface.triangles); ++triangle) {
    if ((marks(surface.triangles[triangle]) > 0).all()) {
      const Sides sides = sides_of(points, surface.triangles[triangle]);
      is_spared[3 * triangle + (std::max_element(sides.begin(), sides.end()) - sides.begin())] =
          true;
      ++filled;
    }
  }
  std::vector<Id> sides;
  if (filled > most_filled_per_vertex * marks.sum()) {
    return sides;
  }
  for (Id side = 0; side < surface.corner_count(); ++side) {
    const Id mate = surface.mates[side];
    if (mate > side && (marks(surface.ends(side)) > 0).all() && !is_spared[side] &&
        !is_spared[mate] && !origins[side / 3].is_diagonal[side % 3]) {
      sides.push_back(side);
    }
  }
  return sides;
}

}  // namespace manifold
