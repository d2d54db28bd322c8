#include "core/mesh/shape/surface.h"

#include <algorithm>
#include <cmath>

#include "core/base/disjoint_sets.h"
#include "core/base/subset.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

/// Gives each triangle that can be reached from `seed` the winding 1 if it agrees with the seed
/// and -1 if not, and returns those triangles.
std::vector<Id> spread_winding(const Surface& surface, Id seed, std::vector<int>& winding) {
  std::vector<Id> reached{seed};
  winding[seed] = 1;
  for (std::size_t head = 0; head < reached.size(); ++head) {
    const Id triangle = reached[head];
    for (Id side = 3 * triangle; side < 3 * triangle + 3; ++side) {
      const Id mate = surface.mates[side];
      if (mate >= 0 && winding[mate / 3] == 0) {
        const bool agrees = surface.vertex(side) != surface.vertex(mate);
        winding[mate / 3] = agrees ? winding[triangle] : -winding[triangle];
        reached.push_back(mate / 3);
      }
    }
  }
  return reached;
}

}  // namespace

double angle_between(const Eigen::Vector3d& first, const Eigen::Vector3d& second) {
  return angle_of(first.cross(second).norm(), first.dot(second));
}

Surface::Surface(std::vector<Triangle> all_triangles, Index count)
    : triangles(std::move(all_triangles)), vertex_count(count), mates(3 * triangles.size()) {
  using EndAndSide = std::pair<Id, Id>;
  Lists<EndAndSide> by_lower_end = collect_lists<EndAndSide>(count, [&](const auto& add) {
    for (Id side = 0; side < corner_count(); ++side) {
      const auto [from, to] = ends(side);
      add(std::min(from, to), {std::max(from, to), side});
    }
  });
  parallel_each(count, [&](Index lower) {
    auto first = by_lower_end.items.begin() + by_lower_end.starts[lower];
    const auto end = by_lower_end.items.begin() + by_lower_end.starts[lower + 1];
    std::sort(first, end);
    while (first != end) {
      const auto last =
          std::find_if(first, end, [&](const auto& item) { return item.first != first->first; });
      if (last - first == 2) {
        mates[first[0].second] = first[1].second;
        mates[first[1].second] = first[0].second;
      } else {
        const Id kind = last - first == 1 ? border : crowded;
        std::for_each(first, last, [&](const auto& item) { mates[item.second] = kind; });
      }
      first = last;
    }
  });
}

double bend_between(const Matrix& points, const Surface& surface, Id side, Id other_side) {
  const Eigen::Vector3d origin = position(points, surface.vertex(side));
  const auto offset = [&](Id corner) -> Eigen::Vector3d {
    return position(points, surface.vertex(corner)) - origin;
  };
  const Eigen::Vector3d edge = offset(next_corner(side));
  return angle_between(edge.cross(offset(previous_corner(side))),
                       offset(previous_corner(other_side)).cross(edge));
}

std::vector<Id> label_fans(const Surface& surface) {
  DisjointSets fans(surface.corner_count());
  for (Id side = 0; side < surface.corner_count(); ++side) {
    const Id mate = surface.mates[side];
    if (mate > side) {
      const bool parallel = surface.vertex(side) == surface.vertex(mate);
      fans.join(side, parallel ? mate : next_corner(mate));
      fans.join(next_corner(side), parallel ? next_corner(mate) : mate);
    }
  }
  return fans.labels();
}

std::vector<Id> count_fans(const Surface& surface, const std::vector<Id>& fan_of_corner) {
  std::vector<Id> counts(surface.vertex_count);
  Id seen = 0;
  for (Id corner = 0; corner < surface.corner_count(); ++corner) {
    if (fan_of_corner[corner] == seen) {
      ++seen;
      ++counts[surface.vertex(corner)];
    }
  }
  return counts;
}

bool is_manifold(const Surface& surface) {
  const std::vector<Id> counts = count_fans(surface, label_fans(surface));
  return std::all_of(counts.begin(), counts.end(), [](Id count) { return count < 2; }) &&
         std::count(surface.mates.begin(), surface.mates.end(), Surface::crowded) == 0;
}

bool is_wound_one_way(const Surface& surface) {
  for (Id side = 0; side < surface.corner_count(); ++side) {
    const Id mate = surface.mates[side];
    if (mate == Surface::crowded || (mate >= 0 && surface.vertex(mate) == surface.vertex(side))) {
      return false;
    }
  }
  return true;
}

Lists<Id> trace_loops(const Surface& surface, Id outline_vertex) {
  std::vector<Id> next(surface.vertex_count, no_id);
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0) {
      next[surface.vertex(side)] = surface.ends(side)[1];
    }
  }
  Lists<Id> loops;
  const auto trace = [&](Id vertex) {
    if (next[vertex] != no_id) {
      for (; next[vertex] != no_id; vertex = std::exchange(next[vertex], no_id)) {
        loops.items.push_back(vertex);
      }
      loops.close_list();
    }
  };
  trace(outline_vertex);
  for (Id vertex = 0; vertex < surface.vertex_count; ++vertex) {
    trace(vertex);
  }
  return loops;
}

std::vector<Triangle> wind_one_way(const Matrix& points, const Surface& surface) {
  std::vector<Triangle> wound = surface.triangles;
  std::vector<int> winding(wound.size());
  for (Id seed = 0; seed < size_of(wound); ++seed) {
    if (winding[seed] != 0) {
      continue;
    }
    const std::vector<Id> part = spread_winding(surface, seed, winding);
    double vote = 0;
    for (const Id triangle : part) {
      vote += winding[triangle] * area_of(sides_of(points, wound[triangle]));
    }
    for (const Id triangle : part) {
      if ((winding[triangle] < 0) != (vote < 0)) {
        std::swap(wound[triangle][1], wound[triangle][2]);
      }
    }
  }
  return wound;
}

std::vector<SurfacePart> split_into_parts(const Matrix& points, const Surface& surface) {
  const std::vector<Triangle>& triangles = surface.triangles;
  DisjointSets connected(points.rows());
  for (const Triangle& triangle : triangles) {
    connected.join(triangle[0], triangle[1]);
    connected.join(triangle[0], triangle[2]);
  }
  const std::vector<Id> labels = connected.labels();
  std::vector<Id> part_of_triangle(triangles.size());
  std::transform(triangles.begin(), triangles.end(), part_of_triangle.begin(),
                 [&](const Triangle& triangle) { return labels[triangle[0]]; });
  const Lists<Id> members = members_by_label(part_of_triangle);

  std::vector<SurfacePart> parts(members.size());
  std::vector<Id> local_vertex(points.rows(), no_id);
  std::vector<Id> local_triangle(triangles.size());
  const auto fill = [&](Index label) {
    auto& [own, own_points, vertex_ids, triangle_ids] = parts[label];
    triangle_ids.assign(members[label].begin(), members[label].end());
    own.triangles.reserve(triangle_ids.size());
    for (const Id triangle : triangle_ids) {
      local_triangle[triangle] = static_cast<Id>(own.triangles.size());
      for (Id& vertex : own.triangles.emplace_back(triangles[triangle])) {
        if (local_vertex[vertex] == no_id) {
          local_vertex[vertex] = static_cast<Id>(vertex_ids.size());
          vertex_ids.push_back(vertex);
        }
        vertex = local_vertex[vertex];
      }
    }
    own.vertex_count = size_of(vertex_ids);
    own.mates.resize(3 * triangle_ids.size());
    for (Id side = 0; side < own.corner_count(); ++side) {
      const Id mate = surface.mates[3 * triangle_ids[side / 3] + side % 3];
      own.mates[side] = mate < 0 ? mate : 3 * local_triangle[mate / 3] + mate % 3;
    }
    own_points = rows_of(points, vertex_ids);
  };
  parallel_each(members.size(), fill, 1);
  const auto is_empty = [](const SurfacePart& part) { return part.triangle_ids.empty(); };
  parts.erase(std::remove_if(parts.begin(), parts.end(), is_empty), parts.end());
  return parts;
}

}  // namespace manifold
