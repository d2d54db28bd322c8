#include "core/methods/surface/contacts.h"

#include <algorithm>
#include <map>
#include <queue>
#include <set>

namespace manifold {
namespace {

// Where the point of a side that is nearest to `point` lies along it, and the way from there.
std::pair<double, Point2> foot_on(const Surface& surface, const Matrix& map, Id side,
                                  const Point2& point) {
  const auto [from, to] = surface.ends(side);
  const Point2 along = place(map, to) - place(map, from);
  const Point2 offset = point - place(map, from);
  const double share = std::clamp(offset.dot(along) / along.squaredNorm(), 0.0, 1.0);
  return {share, offset - share * along};
}

Point2 outward_of(const Surface& surface, const Matrix& map, Id side) {
  const auto [from, to] = surface.ends(side);
  return turned_left(place(map, from) - place(map, to));
}

// The nearest border side that faces a vertex, in the layer of `triangle`; `no_id` if it is far.
Id way_out(const Surface& surface, const Matrix& map, Id vertex, const Point2& heading,
           Id triangle) {
  constexpr std::size_t most_triangles = 2000;
  std::set<Id> seen;
  std::priority_queue<std::pair<double, Id>> nearest;
  const auto enter = [&](Id next) {
    for (Id side = 3 * next; side < 3 * next + 3; ++side) {
      nearest.emplace(-foot_on(surface, map, side, place(map, vertex)).second.squaredNorm(), side);
    }
  };
  seen.insert(triangle);
  for (enter(triangle); !nearest.empty() && seen.size() < most_triangles;) {
    const Id side = nearest.top().second;
    nearest.pop();
    const auto [from, to] = surface.ends(side);
    if (const Id mate = surface.mates[side]; mate >= 0) {
      if (seen.insert(mate / 3).second) {
        enter(mate / 3);
      }
    } else if (from != vertex && to != vertex && outward_of(surface, map, side).dot(heading) < 0) {
      return side;
    }
  }
  return no_id;
}

bool holds(const Triangle& triangle, const Matrix& map, Id vertex) {
  const auto offset = [&](int corner) -> Point2 {
    return place(map, triangle[corner]) - place(map, vertex);
  };
  return cross(offset(0), offset(1)) > 0 && cross(offset(1), offset(2)) > 0 &&
         cross(offset(2), offset(0)) > 0;
}

}  // namespace

double Contact::shortfall(const Matrix& map) const {
  return margin -
         normal.dot(weights[0] * place(map, vertices[0]) + weights[1] * place(map, vertices[1]) +
                    weights[2] * place(map, vertices[2]));
}

bool add_contacts(const Surface& surface, const Matrix& map, const std::vector<Link>& overlaps,
                  std::vector<Contact>& contacts) {
  // Both in units of the border's sides. The springs give way by less than the margin.
  constexpr double margin = 0.15;
  constexpr double stiffness = 20;
  // The outward normal at each border vertex, as long as its two sides.
  Matrix headings = Matrix::Zero(map.rows(), 2);
  Vector lengths = Vector::Zero(map.rows());
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0) {
      const Point2 outward = outward_of(surface, map, side);
      for (const Id end : surface.ends(side)) {
        place(headings, end) += outward.normalized();
        lengths[end] += outward.norm() / 2;
      }
    }
  }
  std::map<Id, Id> triangle_of_vertex;
  for (const auto [first, second] : overlaps) {
    for (const Id vertex : surface.triangles[first]) {
      if (lengths[vertex] > 0 && holds(surface.triangles[second], map, vertex)) {
        triangle_of_vertex[vertex] = second;
      }
    }
  }
  for (const auto [vertex, triangle] : triangle_of_vertex) {
    const Id side = way_out(surface, map, vertex, place(headings, vertex), triangle);
    if (side == no_id) {
      return false;
    }
    const auto [from, to] = surface.ends(side);
    const auto [share, way] = foot_on(surface, map, side, place(map, vertex));
    const Point2 outward = outward_of(surface, map, side);
    const Point2 normal = share > 0 && share < 1 ? outward : outward.dot(way) * way;
    const double length = std::min(lengths[vertex], outward.norm());
    contacts.push_back({{vertex, from, to},
                        {1, share - 1, -share},
                        normal.normalized(),
                        margin * length,
                        stiffness / (length * length)});
  }
  return !triangle_of_vertex.empty();
}

}  // namespace manifold
