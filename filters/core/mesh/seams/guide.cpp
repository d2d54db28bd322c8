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

bool is_two_valued(const Eigen::ArrayXd& marks) {
  return marks.sum() > 0 && !(marks > 0 && marks < 1).any();
}

/// Whether the marks round a vertex are one run, and more than the next vertex of a line. What
/// lies beyond the border counts as marked, so that a line keeps its ends there.
bool is_dispensable(const Surface& surface, const Eigen::ArrayXd& marks, Span<const Id> corners) {
  double marked = 0;
  double joined = 0;
  for (const Id corner : corners) {
    const double next = marks[surface.vertex(next_corner(corner))];
    const double previous = marks[surface.vertex(previous_corner(corner))];
    marked += (next + previous) / 2;
    joined += next * previous;
    for (const auto& [side, mark] :
         {std::pair(corner, next), {previous_corner(corner), previous}}) {
      marked += surface.mates[side] < 0 ? (mark + 1) / 2 : 0;
      joined += surface.mates[side] < 0 ? mark : 0;
    }
  }
  return marked >= 2 && marked - joined == 1;
}

}  // namespace

Vector thinned_guide(const Surface& surface, const Vector& guide) {
  constexpr int most_layers = 3;
  Eigen::ArrayXd marks = normalised(guide, surface.vertex_count);
  if (!is_two_valued(marks)) {
    return guide;
  }
  const Lists<Id> corners_at = collect_lists<Id>(surface.vertex_count, [&](const auto& add) {
    for (Id corner = 0; corner < surface.corner_count(); ++corner) {
      add(surface.vertex(corner), corner);
    }
  });
  for (int layer = 0; layer <= most_layers; ++layer) {
    const Eigen::ArrayXd before = marks;
    for (Id vertex = 0; vertex < surface.vertex_count; ++vertex) {
      if (marks[vertex] > 0 && is_dispensable(surface, before, corners_at[vertex]) &&
          is_dispensable(surface, marks, corners_at[vertex])) {
        marks[vertex] = 0;
      }
    }
    if ((marks == before).all()) {
      return marks;
    }
  }
  return guide;
}

Vector seam_prices(const Vector& guide, Index vertex_count) {
  return 1 + lowest_price - normalised(guide, vertex_count);
}

std::vector<Id> marked_sides(const Matrix& points, const Surface& surface,
                             const std::vector<Facets::Origin>& origins, const Vector& guide) {
  const Eigen::ArrayXd marks = normalised(guide, surface.vertex_count);
  if (!is_two_valued(marks)) {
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
