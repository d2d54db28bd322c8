#include "core/mesh/prepare.h"

#include <cmath>
#include <limits>

#include "core/mesh/repair/links.h"
#include "core/mesh/repair/weld.h"
#include "core/mesh/seams/cut.h"
#include "core/mesh/seams/seam_copies.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

/// Names each row by the first of those that it is welded to, or joined to by an edge of no length.
std::vector<Id> merge_rows(const Matrix& points, const std::vector<Triangle>& triangles,
                           const std::vector<Link>& braces, DisjointSets merged) {
  for (const Triangle& triangle : triangles) {
    const Sides sides = sides_of(points, triangle);
    const double limit = vanishing_side * std::max({sides[0], sides[1], sides[2]});
    for (int side = 0; side < 3; ++side) {
      if (sides[side] <= limit) {
        merged.join(triangle[side], triangle[(side + 1) % 3]);
      }
    }
  }
  for (const auto& [first, second] : braces) {
    if (distance_between(points, first, second) == 0) {
      merged.join(first, second);
    }
  }
  std::vector<Id> names(points.rows());
  for (Id row = 0; row < points.rows(); ++row) {
    names[row] = merged.find(row);
  }
  return names;
}

/// A mesh with a vertex for each name that a triangle or a brace has, and nothing else yet.
Mesh number_vertices(const std::vector<Id>& names, const std::vector<Triangle>& triangles,
                     const std::vector<Link>& braces) {
  std::vector<bool> is_used(names.size());
  for (const auto& [a, b, c] : triangles) {
    is_used[a] = is_used[b] = is_used[c] = true;
  }
  for (const auto& [first, second] : braces) {
    if (names[first] != names[second]) {
      is_used[names[first]] = is_used[names[second]] = true;
    }
  }
  Mesh mesh;
  mesh.vertex_of_point.assign(names.size(), no_id);
  for (Id row = 0; row < size_of(names); ++row) {
    if (is_used[row]) {
      mesh.vertex_of_point[row] = static_cast<Id>(mesh.row_of_vertex.size());
      mesh.row_of_vertex.push_back(row);
    }
    mesh.vertex_of_point[row] = mesh.vertex_of_point[names[row]];
  }
  return mesh;
}

/// The highest value among the rows of each vertex.
Vector guide_of_vertices(const Vector& guide, const Mesh& mesh) {
  if (guide.size() == 0) {
    return guide;
  }
  Vector highest = guide(mesh.row_of_vertex);
  for (Index row = 0; row < guide.size(); ++row) {
    if (const Id vertex = mesh.vertex_of_point[row]; vertex != no_id) {
      highest[vertex] = std::fmax(highest[vertex], guide[row]);
    }
  }
  return highest;
}

/// The edges, and across each diagonal of a polygon the other one, against folding along it.
std::vector<Link> brace_surface(const Surface& surface,
                                const std::vector<Facets::Origin>& origins) {
  std::vector<Link> pairs;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side)) {
      pairs.push_back(surface.ends(side));
      const Id mate = surface.mates[side];
      if (mate >= 0 && origins[side / 3].is_diagonal[side % 3]) {
        pairs.push_back(
            {surface.vertex(previous_corner(side)), surface.vertex(previous_corner(mate))});
      }
    }
  }
  return pairs;
}

/// Fills in the mesh's triangles and seam. Returns the surface.
Surface add_surface(const Matrix& points, const Lists<Id>& polygons, const SeamOptions& options,
                    Facets& facets, Mesh& mesh) {
  Matrix positions = points(mesh.row_of_vertex, Eigen::indexing::all);
  Surface surface = bridge_pinches(positions, facets);
  mesh.needs_seam = needs_seam(positions, surface);
  if (options.cut && (mesh.needs_seam || options.guide.size() > 0)) {
    const std::vector<Id> sources =
        cut_open(positions, facets.origins, guide_of_vertices(options.guide, mesh), surface);
    mesh.seam = copy_seam_rows(polygons, facets, surface.triangles, sources, mesh.vertex_of_point);
    const auto old_count = static_cast<Id>(mesh.row_of_vertex.size());
    for (const Id vertex : mesh.vertex_of_point) {
      mesh.seam.new_vertices.push_back(vertex < old_count ? no_id : vertex - old_count);
    }
    for (std::size_t vertex = mesh.row_of_vertex.size(); vertex < sources.size(); ++vertex) {
      mesh.row_of_vertex.push_back(mesh.row_of_vertex[sources[vertex]]);
    }
    positions = points(mesh.row_of_vertex, Eigen::indexing::all);
  }
  mesh.triangles = wind_one_way(positions, surface);
  return surface;
}

}  // namespace

Mesh prepare_mesh(const Matrix& points, const Cells& cells, const std::vector<Index>& block_starts,
                  const SeamOptions& seam) {
  if (size_of(cells.polygons.items) > std::numeric_limits<Id>::max() / 4) {
    throw InputError("The surface is too large: its polygons have over 500 million corners.");
  }
  Facets facets = triangulate_polygons(points, cells.polygons);
  const std::vector<Link> braces = brace_lines_and_solids(points, cells);
  const std::vector<Id> names =
      merge_rows(points, facets.triangles, braces, weld_rows(points, cells, block_starts));
  rename_corners(names, facets);
  Mesh mesh = number_vertices(names, facets.triangles, braces);
  for (Triangle& triangle : facets.triangles) {
    for (Id& corner : triangle) {
      corner = mesh.vertex_of_point[corner];
    }
  }

  mesh.is_solid = cells.solids.size() > 0;
  const Surface surface = !mesh.is_solid && !facets.triangles.empty()
                              ? add_surface(points, cells.polygons, seam, facets, mesh)
                              : Surface(facets.triangles, size_of(mesh.row_of_vertex));
  std::vector<Link> pairs = brace_surface(surface, facets.origins);
  for (const auto& [first, second] : braces) {
    if (names[first] != names[second]) {
      pairs.push_back({mesh.vertex_of_point[first], mesh.vertex_of_point[second]});
    }
  }
  mesh.links = distinct_links(points(mesh.row_of_vertex, Eigen::indexing::all), pairs);
  return mesh;
}

}  // namespace manifold
