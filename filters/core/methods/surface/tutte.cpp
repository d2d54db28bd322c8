#include "core/methods/surface/tutte.h"

#include "core/linalg/sparse_solver.h"

namespace manifold {

Matrix tutte_map(const Sheet& sheet) {
  double area = 0;
  for (const Face& face : sheet.faces) {
    area += solid_area_of(face.sides);
  }
  const Surface surface = sheet.surface();
  const Lists<Id> loops = trace_loops(surface, sheet.outline_vertex);
  const Index count = sheet.vertex_count + loops.size() - 1;

  // Each hole is filled by a hub, numbered after the vertices, with a spoke to each corner.
  SparseMatrix springs = laplacian(count, [&](const auto& add) {
    for (Id side = 0; side < surface.corner_count(); ++side) {
      if (surface.stands_for_edge(side)) {
        add(surface.ends(side)[0], surface.ends(side)[1], 1);
      }
    }
    for (Id hole = 1; hole < loops.size(); ++hole) {
      for (const Id vertex : loops[hole]) {
        add(vertex, static_cast<Id>(sheet.vertex_count) + hole - 1, 1);
      }
    }
  });
  Matrix map = Matrix::Zero(count, 2);
  for (Index index = 0; index < loops[0].size(); ++index) {
    const double angle = 2 * pi * static_cast<double>(index) / static_cast<double>(loops[0].size());
    const Id vertex = loops[0][index];
    map.row(vertex) << holding_weight * std::cos(angle), holding_weight * std::sin(angle);
    springs.coeffRef(vertex, vertex) = holding_weight;
  }
  SparseSolver solver(springs);
  solver.factorize(springs);
  solver.solve(map);
  return std::sqrt(area / pi) * map.topRows(sheet.vertex_count);
}

}  // namespace manifold
