#include "core/mesh/tutte.h"

#include "core/base/sparse_solver.h"

namespace manifold {
namespace {

/// The edges, and for each hole a hub, numbered after the vertices, with a spoke to each corner.
std::vector<Link> edges_with_holes_filled(const Surface& surface, const Lists<Id>& loops) {
  std::vector<Link> edges;
  for (Id side = 0; side < surface.corner_count(); ++side) {
    if (surface.stands_for_edge(side)) {
      edges.push_back(surface.ends(side));
    }
  }
  for (Id hole = 1; hole < loops.size(); ++hole) {
    for (const Id vertex : loops[hole]) {
      edges.push_back({vertex, static_cast<Id>(surface.vertex_count) + hole - 1});
    }
  }
  return edges;
}

}  // namespace

Matrix tutte_map(const Sheet& sheet) {
  double area = 0;
  for (const Face& face : sheet.faces) {
    area += solid_area_of(face.sides);
  }
  const Surface surface = sheet.surface();
  const Lists<Id> loops = trace_loops(surface, sheet.outline_vertex);
  const Index count = sheet.vertex_count + loops.size() - 1;

  Matrix map = Matrix::Zero(count, 2);
  std::vector<bool> is_fixed(count);
  std::vector<Eigen::Triplet<double>> entries;
  for (Index index = 0; index < loops[0].size(); ++index) {
    const double angle = 2 * pi * static_cast<double>(index) / static_cast<double>(loops[0].size());
    const Id vertex = loops[0][index];
    map.row(vertex) << std::cos(angle), std::sin(angle);
    is_fixed[vertex] = true;
    entries.emplace_back(vertex, vertex, 1);
  }
  for (const auto& [first, second] : edges_with_holes_filled(surface, loops)) {
    for (const auto& [vertex, other] : {Link{first, second}, Link{second, first}}) {
      if (is_fixed[vertex]) {
        continue;
      }
      entries.emplace_back(vertex, vertex, 1);
      if (is_fixed[other]) {
        map.row(vertex) += map.row(other);
      } else {
        entries.emplace_back(vertex, other, -1);
      }
    }
  }
  SparseMatrix laplacian(count, count);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  SparseSolver solver(laplacian);
  solver.factorize(laplacian);
  solver.solve(map);
  return std::sqrt(area / pi) * map.topRows(sheet.vertex_count);
}

}  // namespace manifold
