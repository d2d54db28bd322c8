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

// The longest of the first `listed` edges are suspect, and so is every edge after them.
std::vector<float> suspicion_of(const Neighborhoods& near, const std::vector<Edge>& edges,
                                Index listed) {
  // A fifth catches layers that are barely a neighbourhood apart. Among millions of edges, chance
  // would join such layers anyway, so fewer are worth testing.
  constexpr double affordable = 100'000;
  const double trusted_share = 1 - std::clamp(affordable / static_cast<double>(listed), 0.04, 0.2);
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

// Trusts the dropped edges that close a loop, and returns whether there are any.
bool trust_loop_closers(const Samples& samples, const Graph& graph, const std::vector<Id>& dropped,
                        std::vector<float>& suspicion) {
  std::vector<char> is_dropped(graph.edges().size(), 0);
  for (const Id edge : dropped) {
    is_dropped[edge] = 1;
  }
  const auto continues_at = [&](Id end, Id ahead) {
    std::vector<Id> behind;
    for (const Arc& arc : graph.arcs(end)) {
      if (is_dropped[arc.edge] == 0) {
        behind.push_back(arc.to);
      }
    }
    return continues_curve(samples, behind, end, ahead);
  };
  bool found = false;
  for (const Id edge : dropped) {
    const auto [first, second] = graph.edges()[edge].ends;
    if (continues_at(first, second) && continues_at(second, first)) {
      suspicion[edge] = 0;
      found = true;
    }
  }
  return found;
}

}  // namespace

NeighborGraph neighbor_graph(const Neighborhoods& near) {
  std::vector<Edge> edges = neighbor_edges(near.neighbors, near.count);
  cut_off_far_outliers(near, edges);
  const Index listed = size_of(edges);
  const std::vector<Edge> bridges = edges_across_gaps(near, edges);
  edges.insert(edges.end(), bridges.begin(), bridges.end());

  std::vector<float> suspicion = suspicion_of(near, edges, listed);
  Graph graph(near.samples.count(), std::move(edges));
  std::vector<Id> dropped = find_short_circuits(near.samples, graph, suspicion);
  if (trust_loop_closers(near.samples, graph, dropped, suspicion)) {
    dropped = find_short_circuits(near.samples, graph, suspicion);
  }
  std::vector<Edge> removed = graph.remove(std::move(dropped));
  return {std::move(graph), std::move(removed), static_cast<int>(near.count)};
}

}  // namespace manifold
