#include "core/analysis/dimension.h"

#include <cmath>

#include "core/analysis/pca.h"
#include "core/base/subset.h"

namespace manifold {

Dimension estimate_dimension(const Graph& graph, const Matrix& positions) {
  const PrincipalAxes pca = principal_axes(positions, positions.cols());
  const Matrix turned = pca.project(positions);
  Dimension dimension;
  dimension.edge_shares = Vector::Zero(turned.cols());
  double lengths = 0;
  RowVector gap(turned.cols());
  for (const Edge& edge : graph.edges()) {
    gap = (turned.row(edge.ends[0]) - turned.row(edge.ends[1])).cwiseAbs2();
    const double squared = gap.sum() + std::numeric_limits<double>::min();
    dimension.edge_shares += gap / squared;
    lengths += std::sqrt(squared);
  }
  const auto edges = static_cast<double>(graph.edges().size());
  dimension.edge_shares /= edges;
  dimension.extents = pca.variances.cwiseSqrt() / (lengths / edges);
  dimension.estimate = 1;
  while (dimension.estimate < turned.cols() &&
         dimension.edge_shares[dimension.estimate] > 0.4 * dimension.edge_shares[0] &&
         dimension.extents[dimension.estimate] > 0.6) {
    ++dimension.estimate;
  }
  return dimension;
}

void estimate_local_dimension(const Samples& samples, const Graph& graph, Dimension& dimension) {
  constexpr Index trials = 64;
  constexpr Index axes = 12;
  constexpr Index most_neighbors = 24;
  Vector spectrum = Vector::Zero(axes);
  const std::vector<Id> centres = spread_subset(graph.node_count(), trials);
  for (const Id centre : centres) {
    std::vector<Id> near{centre};
    for (Index next = 0;
         next < size_of(near) && (next == 0 || size_of(near) < 2 * graph.arcs(centre).size());
         ++next) {
      for (const Arc& arc : graph.arcs(near[next])) {
        if (size_of(near) < most_neighbors && std::count(near.begin(), near.end(), arc.to) == 0) {
          near.push_back(arc.to);
        }
      }
    }
    const Matrix distances = Matrix::NullaryExpr(
        size_of(near), size_of(near),
        [&](Index first, Index second) { return samples.distance(near[first], near[second]); });
    const Vector variances =
        Samples::from_distances(distances).leading_axes(axes).colwise().squaredNorm();
    spectrum.head(variances.size()) += variances / variances.sum();
  }
  dimension.local_spectrum = spectrum / centres.size();
  dimension.local = static_cast<int>((spectrum.array() > 0.25 * spectrum[0]).count());
}

}  // namespace manifold
