#include "core/methods/springs/field.h"

#include <cmath>
#include <limits>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"

namespace manifold {
namespace {

// Writes the pull on the nodes [begin, end), and the part of their repulsion that the degrees take
// away. Returns their sums of ND d, ND (d - d0)^2 and ND d0^2.
template <int Width>
Eigen::Vector3d pull_nodes(const Lists<Spring>& springs, const Matrix& positions, Index begin,
                           Index end, Forces& forces) {
  const Index width = positions.cols();
  Eigen::Vector3d sums = Eigen::Vector3d::Zero();
  Row<Width> gap(width);
  Row<Width> pull(width);
  Row<Width> relief(width);
  for (Index node = begin; node < end; ++node) {
    pull.setZero();
    relief.setZero();
    double changes = 0;
    double rests = std::numeric_limits<double>::min();
    for (const Spring& spring : springs[node]) {
      gap = row_at<Width>(positions, node) - row_at<Width>(positions, spring.to);
      const double length = std::sqrt(gap.squaredNorm() + std::numeric_limits<double>::min());
      const double shortfall = spring.rest - length;
      gap *= spring.degree / length;
      pull += shortfall * gap;
      relief -= gap;
      sums +=
          spring.degree * Eigen::Vector3d(length, shortfall * shortfall, spring.rest * spring.rest);
      changes += shortfall * shortfall;
      rests += spring.rest * spring.rest;
    }
    row_at<Width>(forces.pull, node) = pull;
    row_at<Width>(forces.repulsion, node) = relief;
    forces.strain[node] = std::sqrt(changes / rests);
  }
  return sums;
}

}  // namespace

Lists<Spring> symmetric_springs(const Graph& graph, const Vector& trust) {
  const Vector spacings = graph.spacings();
  Lists<Spring> springs;
  springs.items.reserve(2 * graph.edges().size());
  for (Index node = 0; node < graph.node_count(); ++node) {
    for (const Arc& arc : graph.arcs(node)) {
      const Edge& edge = graph.edges()[arc.edge];
      springs.items.push_back(
          {arc.to, symmetric_degree(edge, spacings) * (trust.size() > 0 ? trust[arc.edge] : 1),
           edge.length});
    }
    springs.close_list();
  }
  return springs;
}

std::vector<NeighborEdge> edges_of(const Graph& graph, const Lists<Spring>& springs) {
  double largest = 1;
  for (const Spring& spring : springs.items) {
    largest = std::max(largest, spring.degree);
  }
  const auto degree = [&](Id from, Id to) {
    const auto found = std::find_if(springs[from].begin(), springs[from].end(),
                                    [to](const Spring& spring) { return spring.to == to; });
    return found == springs[from].end() ? 0 : found->degree;
  };
  return weighted_edges(graph, [&](const Edge& edge) {
    const auto [first, second] = edge.ends;
    return (degree(first, second) + degree(second, first)) / (2 * largest);
  });
}

Matrix Forces::field(const Weights& weights) const {
  if (weights.repulsion == 0) {
    return weights.elastic * pull;
  }
  return weights.repulsion * repulsion + weights.elastic * pull;
}

double Forces::energy(const Weights& weights) const {
  return weights.elastic * squared_stretch / 4 -
         weights.repulsion * (distances - spring_distances) / 2;
}

double Forces::repulsion_for(double mean_strain) const {
  return mean_strain * squared_rests / distances;
}

Field::Field(Lists<Spring> springs, Patches patches)
    : springs_(std::move(springs)), patches_(std::move(patches)) {
  masses_ = Vector::NullaryExpr(patches_.members.size(), [&](Index patch) {
    return static_cast<double>(patches_.members[patch].size());
  });
}

Forces Field::at(const Matrix& positions, Repulsion repulsion) const {
  constexpr Index nodes_per_task = 256;
  Forces forces;
  forces.pull.resizeLike(positions);
  forces.repulsion.resizeLike(positions);
  forces.strain.resize(positions.rows());
  with_fixed_width(positions.cols(), [&](auto width) {
    const Eigen::Vector3d sums = parallel_sum(
        positions.rows(), nodes_per_task, Eigen::Vector3d(0, 0, 0), [&](Index begin, Index end) {
          return pull_nodes<width>(springs_, positions, begin, end, forces);
        });
    forces.spring_distances = sums[0];
    forces.squared_stretch = sums[1];
    forces.squared_rests = sums[2];
  });
  if (repulsion == Repulsion::wanted) {
    const auto [push, distances] = simd::repel(patches_.means(positions), masses_);
    forces.distances = distances.dot(masses_);
    for (Index node = 0; node < positions.rows(); ++node) {
      for (Index axis = 0; axis < positions.cols(); ++axis) {
        forces.repulsion(node, axis) += push(patches_.patch_of_node[node], axis);
      }
    }
  } else {
    forces.repulsion.resize(0, 0);
  }
  return forces;
}

}  // namespace manifold
