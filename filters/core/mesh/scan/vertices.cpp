#include "core/mesh/scan/vertices.h"

#include <Eigen/Cholesky>
#include <algorithm>

#include "core/base/shortest_paths.h"
#include "core/base/subset.h"
#include "core/geometry/tangents.h"
#include "core/mesh/shape/surface.h"

namespace manifold {
namespace {

// Each node that no vertex has within its radius becomes one. Returns those nodes.
std::vector<Id> choose_seeds(const Graph& graph, const Vector& radii,
                             std::vector<Id>& vertex_of_node) {
  std::vector<Id> seeds;
  Vector distances = radii;
  vertex_of_node.assign(graph.node_count(), no_id);
  for (Id seed = 0; seed < graph.node_count(); ++seed) {
    if (vertex_of_node[seed] == no_id) {
      shorten_paths({seed}, distances, [&](Id node, const auto& offer) {
        vertex_of_node[node] = static_cast<Id>(seeds.size());
        for (const Arc& arc : graph.arcs(node)) {
          offer(arc.to, graph.edges()[arc.edge].length);
        }
        return true;
      });
      seeds.push_back(seed);
    }
  }
  return seeds;
}

Lists<Id> touching(const Graph& graph, const Lists<Id>& members,
                   const std::vector<Id>& vertex_of_node) {
  Lists<Id> neighbors;
  std::vector<Id> listed_by(members.size(), no_id);
  for (Id vertex = 0; vertex < members.size(); ++vertex) {
    listed_by[vertex] = vertex;
    for (const Id node : members[vertex]) {
      for (const Arc& arc : graph.arcs(node)) {
        if (std::exchange(listed_by[vertex_of_node[arc.to]], vertex) != vertex) {
          neighbors.items.push_back(vertex_of_node[arc.to]);
        }
      }
    }
    neighbors.close_list();
  }
  return neighbors;
}

// The point of a quadric through the nodes that lies over `seed`. A plane would cut the bends.
Place on_quadric(const PrincipalAxes& plane, const Matrix& places, const Vector& masses, Id seed,
                 const std::vector<Id>& nodes) {
  using Terms = Eigen::Matrix<double, 6, 1>;
  // Where the nodes cannot show a bend, there is none.
  constexpr double ridge = 1e-3;
  const double size = std::sqrt(plane.variances[0]) + std::numeric_limits<double>::min();
  Eigen::Matrix<double, 6, 6> scatter = Eigen::Matrix<double, 6, 6>::Zero();
  Eigen::Matrix<double, 6, Eigen::Dynamic, 0, 6, working_axes> moments(6, places.cols());
  moments.setZero();
  for (const Id node : nodes) {
    const Place offset = places.row(node) - places.row(seed);
    const double u = plane.axes.row(0).dot(offset) / size;
    const double v = plane.axes.row(1).dot(offset) / size;
    const Terms terms(1, u, v, u * u, u * v, v * v);
    const Terms weighted = masses[node] * terms;
    scatter += weighted * terms.transpose();
    moments += weighted.lazyProduct(offset);
  }
  scatter.diagonal().tail<5>().array() += ridge * scatter(0, 0);
  const Terms at_seed = scatter.ldlt().solve(Terms::Unit(0));
  return places.row(seed) +
         off_plane(plane.axes.topRows(2), at_seed.transpose().lazyProduct(moments));
}

ScanVertices spread_at(const Graph& graph, const Matrix& places, const Vector& masses,
                       const Vector& radii) {
  // In radii.
  constexpr double widest_fit = 3;
  constexpr Index most_fitted = 100;
  ScanVertices vertices;
  const std::vector<Id> seeds = choose_seeds(graph, radii, vertices.vertex_of_node);
  const Lists<Id> members = members_by_label(vertices.vertex_of_node);
  vertices.neighbors = touching(graph, members, vertices.vertex_of_node);
  vertices.radii = rows_of(radii, seeds);
  vertices.points.resize(size_of(seeds), places.cols());
  vertices.tangents.resize(2 * size_of(seeds), places.cols());
  const auto fit = [&](Index vertex) {
    std::vector<Id> nodes(members[vertex].begin(), members[vertex].end());
    for (const Id other : vertices.neighbors[vertex]) {
      nodes.insert(nodes.end(), members[other].begin(), members[other].end());
    }
    // A stray is joined to the surface from afar.
    const auto is_far = [&](Id node) {
      return distance_between(places, node, seeds[vertex]) > widest_fit * vertices.radii[vertex];
    };
    nodes.erase(std::remove_if(nodes.begin(), nodes.end(), is_far), nodes.end());
    nodes = spread_subset_of(nodes, most_fitted);
    const PrincipalAxes plane =
        local_axes(places, masses, seeds[vertex], {nodes.data(), nodes.data() + nodes.size()});
    vertices.points.row(vertex) = on_quadric(plane, places, masses, seeds[vertex], nodes);
    vertices.tangents.middleRows(2 * vertex, 2) = plane.axes.topRows(2);
  };
  constexpr Index vertices_per_task = 64;
  parallel_each(size_of(seeds), fit, vertices_per_task);
  return vertices;
}

// Marks the vertices round which the surface bends too much for their spacing.
std::vector<bool> tight_bends(const ScanVertices& vertices) {
  // The sine of a side to the tangent plane, at which a chord is 0.7% short of its arc.
  constexpr double steep = 0.2;
  std::vector<bool> is_tight(vertices.points.rows());
  for (Id vertex = 0; vertex < vertices.points.rows(); ++vertex) {
    for (const Id other : vertices.neighbors[vertex]) {
      const Place side = vertices.points.row(other) - vertices.points.row(vertex);
      if (off_plane(vertices.tangents.middleRows(2 * Index{vertex}, 2), side).norm() >
          steep * side.norm()) {
        is_tight[vertex] = is_tight[other] = true;
      }
    }
  }
  return is_tight;
}

}  // namespace

std::vector<Id> ScanVertices::around(Id vertex) const {
  std::vector<Id> near(neighbors[vertex].begin(), neighbors[vertex].end());
  for (const Id next : neighbors[vertex]) {
    near.insert(near.end(), neighbors[next].begin(), neighbors[next].end());
  }
  std::sort(near.begin(), near.end());
  near.erase(std::unique(near.begin(), near.end()), near.end());
  near.erase(std::remove(near.begin(), near.end(), vertex), near.end());
  return near;
}

ScanVertices spread_vertices(const Graph& graph, const Matrix& places, const Vector& masses,
                             const Vector& reaches, double least_spacing) {
  // A radius of one reach gives a vertex to about this many nodes.
  constexpr double nodes_per_reach = 5;
  // With fewer nodes for each vertex, the triangles would be slivers.
  constexpr double least_nodes = 2.5;
  // More vertices would hardly change any length, except at tight bends.
  constexpr double usual_vertices = 12000;
  constexpr int most_halvings = 2;
  const auto radii_for = [&](double nodes_each) -> Vector {
    return (std::sqrt(nodes_each / nodes_per_reach) * reaches).cwiseMax(least_spacing);
  };
  const Vector finest = radii_for(least_nodes);
  Vector radii =
      radii_for(std::max(least_nodes, static_cast<double>(graph.node_count()) / usual_vertices));
  for (int halving = 0; true; ++halving) {
    ScanVertices vertices = spread_at(graph, places, masses, radii);
    const std::vector<bool> is_tight = tight_bends(vertices);
    // A smaller gain is not worth another round.
    constexpr double gain = 1.4;
    bool has_shrunk = false;
    for (Id node = 0; node < graph.node_count(); ++node) {
      if (is_tight[vertices.vertex_of_node[node]] && radii[node] > gain * finest[node]) {
        radii[node] = std::max(finest[node], radii[node] / 2);
        has_shrunk = true;
      }
    }
    if (!has_shrunk || halving == most_halvings) {
      return vertices;
    }
  }
}

}  // namespace manifold
