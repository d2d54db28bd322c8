#include "core/mesh/seams/cutting.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/subset.h"

namespace manifold {
namespace {

// A diagonal costs so much that a seam takes any way round it.
constexpr double diagonal_price = 1e9;

// Of the sheets that meet at an edge, two that bend less than this are one, and the others fins.
constexpr double straight_bend = pi / 5;

/// Mates the sides on each crowded edge whose triangles carry straight on from each other.
void mate_straight_sides(const Matrix& points, Surface& surface) {
  std::map<std::pair<Id, Id>, std::vector<Id>> waiting_at_edge;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] != Surface::crowded) {
      continue;
    }
    const auto [from, to] = surface.ends(side);
    std::vector<Id>& waiting = waiting_at_edge[std::minmax(from, to)];
    const auto mate = std::find_if(waiting.begin(), waiting.end(), [&](Id other) {
      return bend_between(points, surface, side, other) < straight_bend;
    });
    if (mate == waiting.end()) {
      waiting.push_back(side);
    } else {
      surface.mates[side] = *mate;
      surface.mates[*mate] = side;
      waiting.erase(mate);
    }
  }
}

}  // namespace

Cutting::Cutting(Matrix all_points, const Facets& facets)
    : points(std::move(all_points)),
      surface(facets.triangles, points.rows()),
      origins(facets.origins),
      sources(all_ids(points.rows())) {
  // After one round a fin may have stayed on, held at both ends of its edge.
  for (int round = 0; round < 2 && !is_manifold(surface); ++round) {
    if (round == 0) {
      mate_straight_sides(points, surface);
    }
    separate_fans();
  }
  parts_ = split_into_pieces(points, surface);
}

void Cutting::cut(const std::vector<Id>& sides) {
  for (const Id side : sides) {
    if (const Id mate = std::exchange(surface.mates[side], Surface::border); mate >= 0) {
      surface.mates[mate] = Surface::border;
    }
  }
  parts_.clear();
  separate_fans();
  parts_ = split_into_pieces(points, surface);
}

void Cutting::separate_fans() {
  const std::vector<Id> fans = label_fans(surface);
  std::vector<Id> vertex_of_fan;
  std::vector<bool> is_taken(surface.vertex_count);
  for (Id corner = 0; corner < surface.corner_count(); ++corner) {
    Id& vertex = surface.triangles[corner / 3][corner % 3];
    if (fans[corner] == size_of(vertex_of_fan)) {
      vertex_of_fan.push_back(is_taken[vertex] ? static_cast<Id>(sources.size()) : vertex);
      if (is_taken[vertex]) {
        sources.push_back(sources[vertex]);
      }
      is_taken[vertex] = true;
    }
    vertex = vertex_of_fan[fans[corner]];
  }
  surface = Surface(std::move(surface.triangles), size_of(sources));
  points = rows_of(points, sources);
}

void Cutting::wind_as(const std::vector<Triangle>& wound) {
  if (wound == surface.triangles) {
    return;
  }
  for (std::size_t triangle = 0; triangle < wound.size(); ++triangle) {
    if (wound[triangle] != surface.triangles[triangle]) {
      std::swap(origins[triangle].is_diagonal[0], origins[triangle].is_diagonal[2]);
    }
  }
  parts_.clear();
  surface = Surface(wound, surface.vertex_count);
  parts_ = split_into_pieces(points, surface);
}

Vector Cutting::costs(const SurfacePart& part) const {
  const Surface& own = part.surface;
  const auto is_diagonal = [&](Id side) {
    return side >= 0 && origins[part.triangle_ids[side / 3]].is_diagonal[side % 3];
  };
  const auto price_at = [&](Id vertex) { return prices[sources[part.vertex_ids[vertex]]]; };
  Vector costs(own.corner_count());
  for (Id side = 0; side < own.corner_count(); ++side) {
    const auto [from, to] = own.ends(side);
    const double price = is_diagonal(side) && is_diagonal(own.mates[side])
                             ? diagonal_price
                             : (price_at(from) + price_at(to)) / 2;
    costs[side] = price * distance_between(part.points, from, to);
  }
  return costs;
}

std::vector<Triangle> Cutting::uncut_triangles() const {
  std::vector<Triangle> uncut = surface.triangles;
  for (Triangle& triangle : uncut) {
    triangle = {sources[triangle[0]], sources[triangle[1]], sources[triangle[2]]};
  }
  return uncut;
}

Link Cutting::uncut_ends(Id side) const {
  const auto [from, to] = surface.ends(side);
  return {std::min(sources[from], sources[to]), std::max(sources[from], sources[to])};
}

std::vector<Link> Cutting::cut_edges() const {
  std::vector<Link> border;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0) {
      border.push_back(uncut_ends(side));
    }
  }
  std::sort(border.begin(), border.end());
  std::vector<Link> edges;
  for (std::size_t index = 1; index < border.size(); ++index) {
    if (border[index] == border[index - 1]) {
      edges.push_back(border[index]);
    }
  }
  return edges;
}

std::vector<Id> Cutting::sides_on(const std::vector<Link>& edges) const {
  std::vector<Id> sides;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] > side &&
        std::binary_search(edges.begin(), edges.end(), uncut_ends(side))) {
      sides.push_back(side);
    }
  }
  return sides;
}

std::vector<Id> in_whole(const SurfacePart& part, std::vector<Id> sides) {
  for (Id& side : sides) {
    side = 3 * part.triangle_ids[side / 3] + side % 3;
  }
  return sides;
}

PathForest paths_along_sides(const Surface& surface, const Vector& costs) {
  std::vector<Link> links(surface.corner_count());
  for (Id side = 0; side < surface.corner_count(); ++side) {
    links[side] = surface.stands_for_edge(side) ? surface.ends(side) : Link{};
  }
  return {surface.vertex_count, std::move(links), costs};
}

}  // namespace manifold
