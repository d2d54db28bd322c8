#include "core/mesh/shape/topology.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

// A loop whose lid has more curvature is the end of a tube. This is half way between a hole in a
// flat sheet, 0, and the end of a cylinder, 2 pi.
constexpr double tube_lid = pi;
// A cone this steep is strained by some percent if it is pressed flat, and not at all if cut.
constexpr double cone_lid = pi / 2;
// A cone has next to no curvature of its own, where a dome with a hole has.
constexpr double cone_curvature_share = 0.25;
// The two ends of a barrel are alike, in width and in their lids, to within this factor.
constexpr double barrel_likeness = 0.5;
// The squared length over the area for a hole of 10 degrees in a sphere. Nobody wants the whole
// surface drawn through a smaller one.
constexpr double pinhole_ratio = 0.1;
// Lets length choose the outline among loops that all look like holes.
constexpr double least_lid = 0.1;

std::vector<Id> label_loops(const Surface& surface) {
  DisjointSets chains(surface.vertex_count);
  std::vector<bool> on_border(surface.vertex_count);
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.mates[side] < 0) {
      const auto [from, to] = surface.ends(side);
      chains.join(from, to);
      on_border[from] = on_border[to] = true;
    }
  }
  std::vector<Id> labels(surface.vertex_count, no_id);
  Id count = 0;
  for (Id vertex = 0; vertex < surface.vertex_count; ++vertex) {
    if (on_border[vertex]) {
      const Id first = chains.find(vertex);
      labels[vertex] = first == vertex ? count++ : labels[first];
    }
  }
  return labels;
}

double width_of(const Matrix& points, Span<const Id> vertices) {
  const auto farthest_from = [&](Id from) {
    return *std::max_element(vertices.begin(), vertices.end(), [&](Id first, Id second) {
      return distance_between(points, from, first) < distance_between(points, from, second);
    });
  };
  const Id end = farthest_from(vertices[0]);
  return distance_between(points, end, farthest_from(end));
}

}  // namespace

Topology::Topology(const SurfacePart& part)
    : loop_of_vertex(label_loops(part.surface)), curvature(part.surface.vertex_count) {
  const Surface& surface = part.surface;
  loops.resize(*std::max_element(loop_of_vertex.begin(), loop_of_vertex.end()) + 1, {0, 0, 2 * pi});
  curvature.setConstant(2 * pi);
  for (const Triangle& triangle : surface.triangles) {
    const Sides sides = sides_of(part.points, triangle);
    area += area_of(sides);
    for (int corner = 0; corner < 3; ++corner) {
      curvature[triangle[corner]] -= angle_at(sides, corner);
    }
  }
  for (Id vertex = 0; vertex < surface.vertex_count; ++vertex) {
    if (loop_of_vertex[vertex] == no_id) {
      inner_curvature += std::abs(curvature[vertex]);
    } else {
      curvature[vertex] -= pi;
      loops[loop_of_vertex[vertex]].lid_curvature += curvature[vertex];
    }
  }
  Index edge_count = 0;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    edge_count += surface.stands_for_edge(side) ? 1 : 0;
    if (surface.mates[side] < 0) {
      const auto [from, to] = surface.ends(side);
      loops[loop_of_vertex[from]].length += distance_between(part.points, from, to);
    }
  }
  const Lists<Id> members = members_by_label(loop_of_vertex);
  for (Id loop = 0; loop < members.size(); ++loop) {
    loops[loop].width = width_of(part.points, members[loop]);
  }
  // Euler's formula, with a lid on each loop.
  has_handle = surface.vertex_count - edge_count + size_of(surface.triangles) + size_of(loops) != 2;

  const auto size = [](const Loop& loop) {
    return loop.length * std::max(loop.lid_curvature, least_lid);
  };
  for (Id loop = 0; loop < size_of(loops); ++loop) {
    if (outline == no_id || size(loops[loop]) > (1 + tie_margin) * size(loops[outline])) {
      outline = loop;
    }
  }
}

bool Topology::is_closed() const {
  if (outline == no_id) {
    return true;
  }
  const Loop& widest = loops[outline];
  return widest.length * widest.length < pinhole_ratio * area && widest.lid_curvature < tube_lid;
}

bool Topology::is_rim(Id loop) const {
  const double lid = loops[loop].lid_curvature;
  const bool cone = lid > cone_lid && inner_curvature < cone_curvature_share * lid;
  const bool barrel = lid > std::min(cone_lid, barrel_likeness * loops[outline].lid_curvature) &&
                      loops[loop].width > barrel_likeness * loops[outline].width;
  // However ragged a hole is, the outline goes round it.
  const bool is_wider = loops[loop].width > loops[outline].width;
  return loop == outline || is_wider || lid > tube_lid || cone || barrel;
}

bool Topology::needs_seam() const {
  for (Id loop = 0; loop < size_of(loops); ++loop) {
    if (loop != outline && is_rim(loop)) {
      return true;
    }
  }
  return has_handle || is_closed();
}

std::vector<Piece> split_into_pieces(const Matrix& points, const Surface& surface) {
  std::vector<SurfacePart> parts = split_into_parts(points, surface);
  std::vector<Piece> pieces(parts.size());
  const auto describe = [&](Index index) {
    Topology topology(parts[index]);
    pieces[index] = {std::move(parts[index]), std::move(topology)};
  };
  parallel_jobs(size_of(parts), describe);
  return pieces;
}

}  // namespace manifold
