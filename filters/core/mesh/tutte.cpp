#include "core/mesh/tutte.h"

#include <Eigen/SparseCholesky>

namespace manifold {
namespace {

/// The border loops, each in order with the sheet on its left. The first is the outline.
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
  std::vector<Triangle> triangles;
  double area = 0;
  for (const Face& face : sheet.faces) {
    triangles.push_back(face.corners);
    area += solid_area_of(face.sides);
  }
  const Surface surface(std::move(triangles), sheet.vertex_count);
  const Lists<Id> loops = trace_loops(surface, sheet.outline_vertex);
  const Index count = sheet.vertex_count + loops.size() - 1;

  Matrix known = Matrix::Zero(count, 2);
  std::vector<bool> is_fixed(count);
  std::vector<Eigen::Triplet<double>> entries;
  for (Index index = 0; index < loops[0].size(); ++index) {
    const double angle = 2 * pi * static_cast<double>(index) / static_cast<double>(loops[0].size());
    const Id vertex = loops[0][index];
    known.row(vertex) << std::cos(angle), std::sin(angle);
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
        known.row(vertex) += known.row(other);
      } else {
        entries.emplace_back(vertex, other, -1);
      }
    }
  }
  Eigen::SparseMatrix<double> laplacian(count, count);
  laplacian.setFromTriplets(entries.begin(), entries.end());
  const Eigen::MatrixXd map =
      Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(laplacian).solve(Eigen::MatrixXd(known));
  return std::sqrt(area / pi) * map.topRows(sheet.vertex_count);
}

}  // namespace manifold
