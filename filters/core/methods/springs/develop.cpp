#include "core/methods/springs/develop.h"

#include "core/base/subset.h"
#include "core/geometry/tangents.h"
#include "core/linalg/pca.h"

namespace manifold {
namespace {

// Turns each space, within itself, to face those of the neighbours that were reached before it.
void align(const Graph& graph, std::vector<Matrix>& tangents) {
  enum State : char { unseen, queued, aligned };
  std::vector<State> states(graph.node_count(), unseen);
  std::vector<Id> queue{0};
  states[0] = queued;
  Matrix around(tangents[0].rows(), tangents[0].cols());
  for (Index next = 0; next < size_of(queue); ++next) {
    const Id node = queue[next];
    around.setZero();
    for (const Arc& arc : graph.arcs(node)) {
      if (states[arc.to] == aligned) {
        around += tangents[arc.to];
      } else if (states[arc.to] == unseen) {
        states[arc.to] = queued;
        queue.push_back(arc.to);
      }
    }
    if (next > 0) {
      tangents[node] = nearest_rotation(around * tangents[node].transpose()) * tangents[node];
    }
    states[node] = aligned;
  }
}

}  // namespace

Matrix develop(const Graph& graph, const Lists<Spring>& springs, const Stiffness& stiffness,
               const Matrix& positions, Index dimension) {
  std::vector<Matrix> tangents;
  for (const PrincipalAxes& plane : local_planes(graph, positions, dimension)) {
    tangents.emplace_back(plane.axes.topRows(dimension));
  }
  align(graph, tangents);

  // Each spring's vector in the flat axes, and their sums at each node.
  Matrix flat_springs(size_of(springs.items), dimension);
  Matrix flat = Matrix::Zero(positions.rows(), dimension);
  double size = 0;
  for (Index node = 0; node < springs.size(); ++node) {
    for (Index item = springs.starts[node]; item < springs.starts[node + 1]; ++item) {
      const Spring& spring = springs.items[item];
      const auto gap = positions.row(node) - positions.row(spring.to);
      for (Index axis = 0; axis < dimension; ++axis) {
        flat_springs(item, axis) =
            gap.dot(tangents[node].row(axis) + tangents[spring.to].row(axis)) / 2;
      }
      flat.row(node) += spring.degree * flat_springs.row(item);
      size += spring.degree;
    }
  }
  stiffness.solve(flat);

  double misfit = 0;
  for (Index node = 0; node < springs.size(); ++node) {
    for (Index item = springs.starts[node]; item < springs.starts[node + 1]; ++item) {
      const Spring& spring = springs.items[item];
      misfit += spring.degree *
                (flat.row(node) - flat.row(spring.to) - flat_springs.row(item)).squaredNorm() /
                (spring.rest * spring.rest);
    }
  }
  // Noise and coarse patches leave up to a tenth; a tube or a sphere leaves far more.
  constexpr double largest_misfit = 0.15;
  return misfit < largest_misfit * largest_misfit * size ? flat : Matrix();
}

}  // namespace manifold
