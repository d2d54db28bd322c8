#include "core/methods/springs/field.h"

#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/linalg/simd.h"

namespace manifold {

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

Matrix Forces::field(const Weights& weights, Matrix reused) const {
  reused.resizeLike(pull);
  parallel_assign(entries_of(reused), field_entries(weights));
  return reused;
}

double Forces::energy(const Weights& weights) const {
  return weights.elastic * squared_stretch / 4 -
         weights.repulsion * (distances - spring_distances) / 2;
}

double Forces::repulsion_for(double mean_strain) const {
  return mean_strain * squared_rests / distances;
}

Field::Field(Lists<Spring> springs, Patches patches)
    : springs_(std::move(springs)),
      packed_(springs_),
      patches_(std::move(patches)),
      squared_rests_(packed_.degrees.dot(packed_.rests.cwiseAbs2())) {
  masses_ = Vector::NullaryExpr(patches_.members.size(), [&](Index patch) {
    return static_cast<double>(patches_.members[patch].size());
  });
}

Forces Field::at(const Matrix& positions, WithRepulsion repulsion, Forces reused) const {
  Forces forces = std::move(reused);
  packed_.measure(positions, forces);
  forces.squared_rests = squared_rests_;
  forces.distances = 0;
  if (repulsion == WithRepulsion::yes) {
    const simd::PairSums sums = simd::repel(patches_.means(positions), masses_);
    forces.distances = sums.sums.dot(masses_);
    with_fixed_width(positions.cols(), [&](auto width) {
      parallel_each(positions.rows(), [&](Index node) {
        row_at<width>(forces.repulsion, node) +=
            row_at<width>(sums.push, patches_.patch_of_node[node]);
      });
    });
  }
  return forces;
}

}  // namespace manifold
