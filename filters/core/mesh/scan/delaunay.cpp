#include "core/mesh/scan/delaunay.h"

#include <algorithm>
#include <tuple>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

Point2 seen_from(const ScanVertices& vertices, Id vertex, Id other) {
  return vertices.tangents.middleRows<2>(2 * Index{vertex})
      .lazyProduct((vertices.points.row(other) - vertices.points.row(vertex)).transpose());
}

// A corner of a Voronoi cell, and the vertex beyond the side that leaves it.
struct CellCorner {
  Point2 place;
  Id beyond;
};

// The triangles at the corners of a vertex's Voronoi cell in its tangent plane, each rising.
std::vector<Triangle> offers_of(const ScanVertices& vertices, Id vertex) {
  // In radii. A triangle with a larger circumcircle spans a hole or a bay.
  constexpr double widest = 1.7;
  const double reach = widest * vertices.radii[vertex];
  std::vector<CellCorner> cell{{{reach, reach}, no_id},
                               {{-reach, reach}, no_id},
                               {{-reach, -reach}, no_id},
                               {{reach, -reach}, no_id}};
  std::vector<CellCorner> clipped;
  for (const Id other : vertices.around(vertex)) {
    const Point2 offset = seen_from(vertices, vertex, other);
    const double limit = std::pow(distance_between(vertices.points, vertex, other), 2) / 2;
    clipped.clear();
    for (std::size_t index = 0; index < cell.size(); ++index) {
      const auto& [here, beyond] = cell[index];
      const Point2& next = cell[(index + 1) % cell.size()].place;
      const double room = limit - offset.dot(here);
      const double next_room = limit - offset.dot(next);
      if (room > 0) {
        clipped.push_back(cell[index]);
      }
      if ((room > 0) != (next_room > 0)) {
        clipped.push_back(
            {here + room / (room - next_room) * (next - here), room > 0 ? other : beyond});
      }
    }
    cell.swap(clipped);
  }
  std::vector<Triangle> offers;
  for (std::size_t index = 0; index < cell.size(); ++index) {
    const CellCorner& corner = cell[(index + 1) % cell.size()];
    Triangle triangle{vertex, cell[index].beyond, corner.beyond};
    std::sort(triangle.begin(), triangle.end());
    if (triangle[0] != no_id && corner.place.norm() < reach) {
      offers.push_back(triangle);
    }
  }
  return offers;
}

// Each offer once: by the number of corners that made it, then the roundest first.
std::vector<Triangle> ranked_offers(const ScanVertices& vertices) {
  // Three vertices in a row make a sliver that shows noise, not the surface.
  constexpr double least_roundness = 0.15;
  // In multiples of the smallest radius among the corners. Longer sides lead to a stray point.
  constexpr double longest_side = 4;
  constexpr Index vertices_per_task = 128;
  std::vector<std::vector<Triangle>> offers(vertices.points.rows());
  const auto offer = [&](Index vertex) {
    offers[vertex] = offers_of(vertices, static_cast<Id>(vertex));
  };
  parallel_each(size_of(offers), offer, vertices_per_task);
  std::vector<std::pair<double, Triangle>> ranked;
  for (Id vertex = 0; vertex < size_of(offers); ++vertex) {
    for (const Triangle& triangle : offers[vertex]) {
      const auto agrees = [&](Id corner) {
        return std::count(offers[corner].begin(), offers[corner].end(), triangle) > 0;
      };
      const Sides sides = sides_of(vertices.points, triangle);
      const double shape = roundness(sides);
      const bool is_local = *std::max_element(sides.begin(), sides.end()) <
                            longest_side * vertices.radii(triangle).minCoeff();
      if (*std::find_if(triangle.begin(), triangle.end(), agrees) == vertex && is_local &&
          shape > least_roundness) {
        const auto votes = std::count_if(triangle.begin(), triangle.end(), agrees);
        ranked.emplace_back(-static_cast<double>(votes) - shape, triangle);
      }
    }
  }
  std::sort(ranked.begin(), ranked.end());
  std::vector<Triangle> triangles(ranked.size());
  std::transform(ranked.begin(), ranked.end(), triangles.begin(),
                 [](const auto& item) { return item.second; });
  return triangles;
}

// Takes the triangles that keep the surface in one layer, and two-sided.
class Growth {
 public:
  Growth(const ScanVertices& vertices, Index offers)
      : vertices_(vertices), wedges_(vertices.points.rows()), sides_(2 * offers) {}

  void offer(const Triangle& triangle) {
    // Side 2t of the sets is triangle t as it is listed, and 2t + 1 is its back.
    const auto front = static_cast<Id>(2 * triangles_.size());
    std::vector<Id> alike;
    for (int corner = 0; corner < 3; ++corner) {
      const Wedge own = wedge_of(triangle, corner, front);
      int on_edge = 0;
      for (const Wedge& other : wedges_[triangle[corner]]) {
        if (overlap(own, other)) {
          return;
        }
        if (other.next == own.next || other.previous == own.next) {
          alike.push_back(other.front + (other.next == own.next ? 1 : 0));
          ++on_edge;
        }
      }
      if (on_edge > 1) {
        return;
      }
    }
    for (const Id first : alike) {
      const auto is_opposite = [&](Id other) {
        return sides_.find(first) == sides_.find(other ^ 1);
      };
      if (std::any_of(alike.begin(), alike.end(), is_opposite)) {
        return;
      }
    }
    for (const Id other : alike) {
      sides_.join(front, other);
      sides_.join(front + 1, other ^ 1);
    }
    for (int corner = 0; corner < 3; ++corner) {
      wedges_[triangle[corner]].push_back(wedge_of(triangle, corner, front));
    }
    triangles_.push_back(triangle);
  }

  /// The triangles, wound one way, of the pieces that have at least `least` of them.
  std::vector<Triangle> finish(Index least) {
    const auto piece_of = [&](Id triangle) { return sides_.find(2 * triangle) / 2; };
    std::vector<Index> sizes(triangles_.size());
    for (Id triangle = 0; triangle < size_of(triangles_); ++triangle) {
      ++sizes[piece_of(triangle)];
    }
    std::vector<Triangle> kept;
    for (Id triangle = 0; triangle < size_of(triangles_); ++triangle) {
      if (const auto [a, b, c] = triangles_[triangle]; sizes[piece_of(triangle)] >= least) {
        kept.push_back(sides_.find(2 * triangle) % 2 == 0 ? Triangle{a, b, c} : Triangle{a, c, b});
      }
    }
    return kept;
  }

 private:
  // A triangle at one of its corners.
  struct Wedge {
    Id next;
    Id previous;
    Id front;
    // The directions of its sides in the tangent plane, anticlockwise.
    Point2 from;
    Point2 to;

    [[nodiscard]] bool holds(const Point2& way) const {
      return cross(from, way) > 0 && cross(way, to) > 0;
    }
  };

  [[nodiscard]] Wedge wedge_of(const Triangle& triangle, int corner, Id front) const {
    Wedge wedge{triangle[(corner + 1) % 3], triangle[(corner + 2) % 3], front, {}, {}};
    wedge.from = seen_from(vertices_, triangle[corner], wedge.next);
    wedge.to = seen_from(vertices_, triangle[corner], wedge.previous);
    if (cross(wedge.from, wedge.to) < 0) {
      wedge.from.swap(wedge.to);
    }
    return wedge;
  }

  static bool overlap(const Wedge& first, const Wedge& second) {
    return first.holds(second.from) || first.holds(second.to) || second.holds(first.from) ||
           second.holds(first.to);
  }

  const ScanVertices& vertices_;
  std::vector<Triangle> triangles_;
  std::vector<std::vector<Wedge>> wedges_;
  DisjointSets sides_;
};

}  // namespace

std::vector<Triangle> triangulate_scan(const ScanVertices& vertices) {
  constexpr Index largest_scrap = 20;
  const std::vector<Triangle> offers = ranked_offers(vertices);
  Growth growth(vertices, size_of(offers));
  for (const Triangle& triangle : offers) {
    growth.offer(triangle);
  }
  return growth.finish(largest_scrap + 1);
}

}  // namespace manifold
