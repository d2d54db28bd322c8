#include "core/mesh/repair/facets.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/mesh/repair/usable_cells.h"
#include "core/mesh/shape/triangulate.h"

namespace manifold {
namespace {

// A bridge over a wider or a narrower gap would be a sliver.
constexpr double widest_gap = 0.97 * pi;
constexpr double narrowest_gap = 1e-3;
// Each round bridges one gap at a vertex, and few vertices have more than three.
constexpr int most_bridging_rounds = 8;
// Finding the narrowest gap takes the square of this.
constexpr Index most_border_sides = 32;

Triangle sorted(Triangle triangle) {
  std::sort(triangle.begin(), triangle.end());
  return triangle;
}

/// A border side, seen from one of its ends.
struct Spoke {
  Id far_end;
  Id fan;
};

/// The far ends of the closest two spokes of different fans; `no_id` if none can be bridged.
Link narrowest_gap_at(const Matrix& points, Id vertex, Span<const Spoke> spokes) {
  Link ends{no_id, no_id};
  double narrowest = widest_gap;
  for (const Spoke& first : spokes) {
    for (const Spoke& second : spokes) {
      const double gap = angle_between(position(points, first.far_end) - position(points, vertex),
                                       position(points, second.far_end) - position(points, vertex));
      if (first.fan < second.fan && gap > narrowest_gap && (1 + tie_margin) * gap < narrowest) {
        narrowest = gap;
        ends = {first.far_end, second.far_end};
      }
    }
  }
  return ends;
}

/// Bridges that share no vertex.
std::vector<Triangle> find_bridges(const Matrix& points, const Surface& surface) {
  const std::vector<Id> fans = label_fans(surface);
  const std::vector<Id> fan_counts = count_fans(surface, fans);
  if (std::all_of(fan_counts.begin(), fan_counts.end(), [](Id count) { return count < 2; }) ||
      std::count(surface.mates.begin(), surface.mates.end(), Surface::crowded) > 0) {
    return {};
  }
  const Lists<Spoke> spokes = collect_lists<Spoke>(surface.vertex_count, [&](const auto& add) {
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (surface.mates[side] == Surface::border) {
        const auto [from, to] = surface.ends(side);
        add(from, {to, fans[side]});
        add(to, {from, fans[next_corner(side)]});
      }
    }
  });
  std::vector<Triangle> bridges;
  std::vector<bool> is_taken(surface.vertex_count);
  for (Id vertex = 0; vertex < surface.vertex_count; ++vertex) {
    if (fan_counts[vertex] > 1 && !is_taken[vertex] && spokes[vertex].size() <= most_border_sides) {
      const auto [first, second] = narrowest_gap_at(points, vertex, spokes[vertex]);
      if (first != no_id && !is_taken[first] && !is_taken[second]) {
        bridges.push_back({vertex, first, second});
        is_taken[vertex] = is_taken[first] = is_taken[second] = true;
      }
    }
  }
  return bridges;
}

}  // namespace

Facets triangulate_polygons(const Matrix& points, const Lists<Id>& polygons) {
  Facets facets;
  std::vector<Triangle> pieces;
  for (Id polygon = 0; polygon < polygons.size(); ++polygon) {
    const Span<const Id> corners = polygons[polygon];
    pieces.clear();
    if (is_usable(points, corners)) {
      triangulate(points, corners, pieces);
    }
    const auto skips = [&](Id from, Id to) {
      return to != from + 1 && from + 1 - to != corners.size();
    };
    for (const auto& [a, b, c] : pieces) {
      facets.triangles.push_back({corners[a], corners[b], corners[c]});
      facets.origins.push_back({polygon, {skips(a, b), skips(b, c), skips(c, a)}});
    }
  }
  return facets;
}

void rename_corners(const std::vector<Id>& names, Facets& facets) {
  std::vector<Triangle>& triangles = facets.triangles;
  for (Triangle& triangle : triangles) {
    triangle = {names[triangle[0]], names[triangle[1]], names[triangle[2]]};
  }
  // The two higher corners, and the triangle.
  using Key = std::array<Id, 3>;
  Lists<Key> by_lowest = collect_lists<Key>(size_of(names), [&](const auto& add) {
    for (Id triangle = 0; triangle < size_of(triangles); ++triangle) {
      if (const auto [a, b, c] = sorted(triangles[triangle]); a != b && b != c) {
        add(a, {b, c, triangle});
      }
    }
  });
  std::vector<char> is_kept(triangles.size());
  parallel_each(by_lowest.size(), [&](Index lowest) {
    const auto first = by_lowest.items.begin() + by_lowest.starts[lowest];
    const auto last = by_lowest.items.begin() + by_lowest.starts[lowest + 1];
    std::sort(first, last);
    for (auto key = first; key != last; ++key) {
      is_kept[(*key)[2]] = key == first || key[0][0] != key[-1][0] || key[0][1] != key[-1][1];
    }
  });
  std::size_t count = 0;
  for (std::size_t triangle = 0; triangle < triangles.size(); ++triangle) {
    if (is_kept[triangle] != 0) {
      triangles[count] = triangles[triangle];
      facets.origins[count++] = facets.origins[triangle];
    }
  }
  triangles.resize(count);
  facets.origins.resize(count);
}

void bridge_pinches(const Matrix& points, Facets& facets) {
  for (int round = 0; round < most_bridging_rounds; ++round) {
    const std::vector<Triangle> bridges = find_bridges(points, {facets.triangles, points.rows()});
    if (bridges.empty()) {
      break;
    }
    facets.triangles.insert(facets.triangles.end(), bridges.begin(), bridges.end());
    facets.origins.resize(facets.triangles.size(), {no_id, {}});
  }
}

}  // namespace manifold
