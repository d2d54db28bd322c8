#include "core/graph/neighbor_graph.h"

#include <utility>

#include "core/base/subset.h"
#include "core/graph/clumps.h"
#include "core/graph/short_circuits.h"

namespace manifold {
namespace {

// Length is judged against the denser end, so that sparse regions are no more suspect than dense
// ones, while a stray's edges are.
double relative_length(const Neighborhoods& near, const Edge& edge) {
  return edge.length / std::min(near.radii[edge.ends[0]], near.radii[edge.ends[1]]);
}

// An outlier has to list some samples as its neighbours, however far they are.
void cut_off_far_outliers(const Neighborhoods& near, std::vector<Edge>& edges) {
  constexpr double far_in_radii = 8;
  const double data_size = typical_distance(near.samples);
  const auto is_far = [&](const Edge& edge) {
    return edge.length > data_size && relative_length(near, edge) > far_in_radii;
  };
  edges.erase(std::remove_if(edges.begin(), edges.end(), is_far), edges.end());
}

// The longest fifth of the first `listed` edges is suspect, and so is every edge after them.
std::vector<float> suspicion_of(const Neighborhoods& near, const std::vector<Edge>& edges,
                                Index listed) {
  const double trusted_share = 0.8;
  // The equal edges of a grid are all trusted or all suspect, whatever their round-off.
  constexpr double tie = 1 + 1e-5;
  // Among so few neighbours, even the longest edges are those that hold a loop together.
  constexpr Index few = 3;
  const double bound = near.count <= few
                           ? std::numeric_limits<double>::infinity()
                           : tie * sampled_quantile(listed, trusted_share, [&](Id edge) {
                               return relative_length(near, edges[edge]);
                             });
  std::vector<float> suspicion(edges.size());
  parallel_each(size_of(edges), [&](Index edge) {
    const double length = relative_length(near, edges[edge]);
    suspicion[edge] = edge >= listed || length > bound ? static_cast<float>(length) : 0;
  });
  return suspicion;
}

NeighborGraph without(const Graph& graph, std::vector<Id> dropped) {
  std::sort(dropped.begin(), dropped.end());
  NeighborGraph result;
  std::vector<Edge> kept;
  kept.reserve(graph.edges().size());
  auto next = dropped.begin();
  for (Id edge = 0; edge < size_of(graph.edges()); ++edge) {
    const bool is_dropped = next != dropped.end() && *next == edge;
    (is_dropped ? result.dropped : kept).push_back(graph.edges()[edge]);
    next += static_cast<Index>(is_dropped);
  }
  result.graph = Graph(graph.node_count(), std::move(kept));
  return result;
}

}  // namespace

NeighborGraph neighbor_graph(const Neighborhoods& near) {
  std::vector<Edge> edges = neighbor_edges(near.neighbors, near.count);
  cut_off_far_outliers(near, edges);
  const Index listed = size_of(edges);
  const std::vector<Edge> bridges = edges_across_gaps(near, edges);
  edges.insert(edges.end(), bridges.begin(), bridges.end());

  std::vector<float> suspicion = suspicion_of(near, edges, listed);
  Graph candidates(near.samples.count(), std::move(edges));
  const std::vector<Id> dropped = find_short_circuits(near.samples, candidates, suspicion);
  if (dropped.empty()) {
    return {std::move(candidates), {}, static_cast<int>(near.count)};
  }
  NeighborGraph result = without(candidates, dropped);
  bool closes_loop = false;
  for (const Id edge : dropped) {
    if (continues_curve(near, result.graph, candidates.edges()[edge])) {
      suspicion[edge] = 0;
      closes_loop = true;
    }
  }
  if (closes_loop) {
    result = without(candidates, find_short_circuits(near.samples, candidates, suspicion));
  }
  result.neighbor_count = static_cast<int>(near.count);
  return result;
}

}  // namespace manifold
