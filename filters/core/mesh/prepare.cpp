#include "core/mesh/prepare.h"

#include <cmath>
#include <limits>

#include "core/base/subset.h"
#include "core/mesh/repair/links.h"
#include "core/mesh/repair/weld.h"
#include "core/mesh/seams/seam_copies.h"
#include "core/mesh/shape/triangle_shape.h"

namespace manifold {
namespace {

/// Names each row by the first of those that it is welded to, or joined to by an edge of no length.
std::vector<Id> merge_rows(const Matrix& points, const std::vector<Triangle>& triangles,
                           const Lists<Id>& braced, DisjointSets merged) {
  for (const Triangle& triangle : triangles) {
    const Sides sides = sides_of(points, triangle);
    const double limit = vanishing_side * std::max({sides[0], sides[1], sides[2]});
    for (int side = 0; side < 3; ++side) {
      if (sides[side] <= limit) {
        merged.join(triangle[side], triangle[(side + 1) % 3]);
      }
    }
  }
  for_each_brace(points, braced, [&](Id first, Id second) {
    if (position(points, first) == position(points, second)) {
      merged.join(first, second);
    }
  });
  std::vector<Id> names(points.rows());
  for (Id row = 0; row < points.rows(); ++row) {
    names[row] = merged.find(row);
  }
  return names;
}

/// A mesh with a vertex for each name that a triangle or a braced cell has, and nothing else yet.
Mesh number_vertices(const std::vector<Id>& names, const std::vector<Triangle>& triangles,
                     const Lists<Id>& braced) {
  std::vector<char> is_used(names.size());
  for (const auto& [a, b, c] : triangles) {
    is_used[a] = is_used[b] = is_used[c] = 1;
  }
  for (Index cell = 0; cell < braced.size(); ++cell) {
    const Id first = names[braced[cell][0]];
    for (const Id corner : braced[cell]) {
      if (names[corner] != first) {
        is_used[first] = is_used[names[corner]] = 1;
      }
    }
  }
  Mesh mesh;
  mesh.vertex_of_point.assign(names.size(), no_id);
  for (Id row = 0; row < size_of(names); ++row) {
    if (is_used[row] != 0) {
      mesh.vertex_of_point[row] = static_cast<Id>(mesh.row_of_vertex.size());
      mesh.row_of_vertex.push_back(row);
    }
    mesh.vertex_of_point[row] = mesh.vertex_of_point[names[row]];
  }
  return mesh;
}

}  // namespace

std::vector<Link> Mesh::links(const Matrix& vertices) const {
  const Surface surface(triangles, vertices.rows());
  std::vector<Link> pairs;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side)) {
      pairs.push_back(surface.ends(side));
      // Across each diagonal of a polygon the other one, against folding along it.
      const Id mate = surface.mates[side];
      if (mate >= 0 && origins[side / 3].is_diagonal[side % 3]) {
        pairs.push_back(
            {surface.vertex(previous_corner(side)), surface.vertex(previous_corner(mate))});
      }
    }
  }
  return distinct_links(vertices, pairs, braced);
}

std::vector<Link> Mesh::spanning_links() const {
  DisjointSets joined(size_of(row_of_vertex));
  std::vector<Link> pairs;
  const auto span = [&](const auto& corners) {
    for (const Id corner : corners) {
      if (joined.join(corners[0], corner)) {
        pairs.push_back({corners[0], corner});
      }
    }
  };
  std::for_each(triangles.begin(), triangles.end(), span);
  for (Index cell = 0; cell < braced.size(); ++cell) {
    span(braced[cell]);
  }
  return pairs;
}

Mesh Mesh::take_cells() {
  Mesh cells;
  cells.triangles = std::exchange(triangles, {});
  cells.origins = std::exchange(origins, {});
  cells.braced = std::exchange(braced, {});
  cells.row_of_vertex = row_of_vertex;
  return cells;
}

void Mesh::adopt(const Cutting& cutting, const Lists<Id>& polygons) {
  triangles = cutting.surface.triangles;
  origins = cutting.origins;
  const auto old_count = static_cast<Id>(row_of_vertex.size());
  if (size_of(cutting.sources) == old_count) {
    return;
  }
  seam = copy_seam_rows(polygons, cutting, vertex_of_point);
  std::vector<bool> was_cut(old_count);
  for (auto source = cutting.sources.begin() + old_count; source != cutting.sources.end();
       ++source) {
    was_cut[*source] = true;
  }
  for (const Id vertex : vertex_of_point) {
    seam.new_vertices.push_back(vertex < old_count ? no_id : vertex - old_count);
    seam.is_on.push_back(vertex != no_id && was_cut[cutting.sources[vertex]] ? 1 : 0);
  }
  row_of_vertex = ids_at(row_of_vertex, cutting.sources);
}

Mesh prepare_mesh(const Matrix& points, const Cells& cells,
                  const std::vector<Index>& block_starts) {
  if (size_of(cells.polygons.items) > std::numeric_limits<Id>::max() / 4) {
    throw InputError("The surface is too large: its polygons have over 500 million corners.");
  }
  Facets facets = triangulate_polygons(points, cells.polygons);
  const Lists<Id> braced = braced_cells(points, cells);
  const std::vector<Id> names =
      merge_rows(points, facets.triangles, braced, weld_rows(points, cells, block_starts));
  rename_corners(names, facets);
  Mesh mesh = number_vertices(names, facets.triangles, braced);
  for (Triangle& triangle : facets.triangles) {
    for (Id& corner : triangle) {
      corner = mesh.vertex_of_point[corner];
    }
  }
  mesh.is_solid = cells.solids.size() > 0;
  if (!mesh.is_solid) {
    bridge_pinches(rows_of(points, mesh.row_of_vertex), facets);
  }
  static_cast<Facets&>(mesh) = std::move(facets);
  mesh.braced.items.reserve(braced.items.size());
  for (Index cell = 0; cell < braced.size(); ++cell) {
    // A cell that has shrunk to a point may have no vertex.
    if (mesh.vertex_of_point[braced[cell][0]] != no_id) {
      for (const Id corner : braced[cell]) {
        mesh.braced.items.push_back(mesh.vertex_of_point[corner]);
      }
      mesh.braced.close_list();
    }
  }
  return mesh;
}

}  // namespace manifold
