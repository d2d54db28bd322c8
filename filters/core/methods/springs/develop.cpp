#include "core/methods/springs/develop.h"

#include <Eigen/IterativeLinearSolvers>

#include "core/base/subset.h"
#include "core/linalg/slopes.h"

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

std::vector<Matrix> tangents_of(const std::vector<PrincipalAxes>& planes) {
  std::vector<Matrix> tangents;
  tangents.reserve(planes.size());
  for (const PrincipalAxes& plane : planes) {
    tangents.push_back(plane.axes);
  }
  return tangents;
}

// The step from one node to another, along an axis of their tangent spaces.
double step_along(const std::vector<Matrix>& tangents, Index axis, const Matrix& positions,
                  Index to, Index from) {
  return (positions.row(to) - positions.row(from))
             .dot(tangents[to].row(axis) + tangents[from].row(axis)) /
         2;
}

// Turns a tangent space so that its first axis is the one along which `values` rise.
void turn_uphill(const Graph& graph, const Matrix& positions, const Vector& values, Index node,
                 Matrix& tangent) {
  std::vector<Id> around{static_cast<Id>(node)};
  for (const Arc& arc : graph.arcs(node)) {
    around.push_back(arc.to);
  }
  const Matrix offsets = centred(rows_of(positions, around)) * tangent.transpose();
  Vector slope = slope_weights(offsets).transpose() * rows_of(values, around);
  // The reflection that swaps the first axis with the slope.
  slope.normalize();
  slope[0] -= 1;
  slope.normalize();
  tangent -= (2 * slope * (slope.transpose() * tangent)).eval();
}

}  // namespace

Matrix straighten(const Graph& graph, const Matrix& positions, const Matrix& stretched,
                  const std::vector<PrincipalAxes>& planes) {
  const Index dimension = planes[0].axes.rows();
  constexpr int rounds = 4;
  constexpr double tolerance = 1e-6;
  constexpr double grounding = 1e-9;
  const Index count = graph.node_count();
  SparseMatrix links = laplacian(count, [&](const auto& add) {
    for (const Edge& edge : graph.edges()) {
      add(edge.ends[0], edge.ends[1], 1);
    }
  });
  links.diagonal().array() += grounding;
  Eigen::ConjugateGradient<SparseMatrix> solver(links);
  solver.setTolerance(tolerance);

  // Inverse iteration finds the Fiedler vector, which rises from one end of the manifold to the
  // other.
  Vector wave = principal_axes(stretched, 1).project(stretched);
  for (int round = 0; round < rounds; ++round) {
    wave = solver.solve((wave.array() - wave.mean()).matrix().normalized()).eval();
  }
  std::vector<Matrix> tangents = tangents_of(planes);
  std::vector<Matrix> across(count);
  parallel_each(count, [&](Index node) {
    turn_uphill(graph, positions, wave, node, tangents[node]);
    across[node] = tangents[node].bottomRows(dimension - 1);
  });
  align(graph, across);
  for (Index node = 0; node < count; ++node) {
    tangents[node].bottomRows(dimension - 1) = across[node];
  }
  Matrix flat(count, dimension);
  for (Index axis = 0; axis < dimension; ++axis) {
    Vector sums = Vector::Zero(count);
    for (const auto& [ends, length] : graph.edges()) {
      const double step = step_along(tangents, axis, positions, ends[0], ends[1]);
      sums[ends[0]] += step;
      sums[ends[1]] -= step;
    }
    flat.col(axis) = Vector(solver.solve(sums));
  }
  return flat;
}

Matrix develop(const Graph& graph, const Lists<Spring>& springs, const Stiffness& stiffness,
               const Matrix& positions, const std::vector<PrincipalAxes>& planes) {
  const Index dimension = planes[0].axes.rows();
  std::vector<Matrix> tangents = tangents_of(planes);
  align(graph, tangents);

  // Each spring's vector in the flat axes, and their sums at each node.
  Matrix flat_springs(size_of(springs.items), dimension);
  Matrix flat = Matrix::Zero(positions.rows(), dimension);
  double size = 0;
  for (Index node = 0; node < springs.size(); ++node) {
    for (Index item = springs.starts[node]; item < springs.starts[node + 1]; ++item) {
      const Spring& spring = springs.items[item];
      for (Index axis = 0; axis < dimension; ++axis) {
        flat_springs(item, axis) = step_along(tangents, axis, positions, node, spring.to);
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
  // The relative misfit of the edges. Noise and coarse patches cause up to 0.1, and a tube or a
  // sphere far more.
  constexpr double largest_misfit = 0.15;
  return misfit < largest_misfit * largest_misfit * size ? flat : Matrix();
}

}  // namespace manifold
