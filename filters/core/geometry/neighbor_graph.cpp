#include "core/geometry/neighbor_graph.h"

#include <utility>

#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/geometry/short_circuits.h"
#include "core/graph/joined.h"

namespace manifold {
namespace {

// Length is judged against the denser end, so that sparse regions are no more suspect than dense
// ones, while a stray's edges are.
double relative_length(const Neighborhoods& near, const Edge& edge) {
  return edge.length / std::min(near.radii[edge.ends[0]], near.radii[edge.ends[1]]);
}

// Even a far outlier has nearest neighbours. Its edges to them are removed here.
void cut_off_far_outliers(const Neighborhoods& near, std::vector<Edge>& edges) {
  constexpr double far_in_radii = 8;
  constexpr double share_of_data = 0.7;
  const double data_size = share_of_data * Bulk(near.samples).radius;
  const auto is_far = [&](const Edge& edge) {
    return edge.length > data_size && relative_length(near, edge) > far_in_radii;
  };
  edges.erase(std::remove_if(edges.begin(), edges.end(), is_far), edges.end());
}

// The relative length above which an edge is suspect.
double suspect_length(const Neighborhoods& near, const std::vector<Edge>& edges, bool is_manifold) {
  // Among so few neighbours, even the longest edges are those that hold a loop together.
  constexpr Index few = 3;
  if (near.count <= few || edges.empty()) {
    return std::numeric_limits<double>::infinity();
  }
  // Testing a third of the edges separates layers that are barely a neighbourhood apart. Data that
  // is no manifold would fall apart at that share. Among millions of edges, chance would join such
  // close layers anyway, so fewer are tested.
  const double largest_share = is_manifold ? 0.35 : 0.2;
  constexpr double least_share = 0.04;
  constexpr double affordable = 100'000;
  const double share =
      std::clamp(affordable / static_cast<double>(edges.size()), least_share, largest_share);
  // The equal edges of a grid are all trusted or all suspect, whatever their round-off.
  constexpr double tie = 1 + 1e-5;
  return tie * sampled_quantile(size_of(edges), 1 - share,
                                [&](Id edge) { return relative_length(near, edges[edge]); });
}

// Labels the groups that hang together by trusted edges. A few long edges between two groups are
// only a hinge, so such groups still need bridges. A stray or two are no group of their own.
std::vector<Id> firm_groups(const Neighborhoods& near, const std::vector<Edge>& edges,
                            const std::vector<float>& suspicion) {
  DisjointSets groups =
      joined_by(near.samples.count(), edges, [&](Index edge) { return suspicion[edge] == 0; });
  std::vector<Id> sizes(near.samples.count(), 0);
  for (Id sample = 0; sample < size_of(sizes); ++sample) {
    ++sizes[groups.find(sample)];
  }
  for (std::size_t edge = 0; edge < edges.size(); ++edge) {
    if (suspicion[edge] != 0) {
      const Id first = groups.find(edges[edge].ends[0]);
      const Id second = groups.find(edges[edge].ends[1]);
      if (std::min(sizes[first], sizes[second]) <= near.count && groups.join(first, second)) {
        sizes[std::min(first, second)] = sizes[first] + sizes[second];
      }
    }
  }
  return groups.labels();
}

}  // namespace

NeighborGraph neighbor_graph(const Neighborhoods& near, bool is_manifold) {
  std::vector<Edge> edges = neighbor_edges(near.neighbors, near.count);
  cut_off_far_outliers(near, edges);
  const double suspect = suspect_length(near, edges, is_manifold);
  std::vector<float> suspicion(edges.size());
  parallel_each(size_of(edges), [&](Index edge) {
    const double length = relative_length(near, edges[edge]);
    suspicion[edge] = length > suspect ? static_cast<float>(length) : 0;
  });
  for (const Edge& bridge : edges_across_gaps(near, firm_groups(near, edges, suspicion))) {
    edges.push_back(bridge);
    suspicion.push_back(static_cast<float>(relative_length(near, bridge)));
  }

  Graph graph(near.samples.count(), std::move(edges));
  std::vector<Id> dropped = find_short_circuits(near.samples, graph, suspicion);
  // The edge that closes a loop looks like a short circuit, so edges along curves are put back.
  std::sort(dropped.begin(), dropped.end());
  const std::vector<Id> closers = along_curves(near, graph.edges(), dropped);
  dropped.erase(std::remove_if(dropped.begin(), dropped.end(),
                               [&](Id edge) {
                                 return std::binary_search(closers.begin(), closers.end(), edge);
                               }),
                dropped.end());
  std::vector<Edge> removed = graph.remove(std::move(dropped));
  // A bridge that was turned down was never an edge between neighbours.
  removed.erase(
      std::remove_if(removed.begin(), removed.end(),
                     [&](const Edge& edge) { return !near.lists(edge.ends[0], edge.ends[1]); }),
      removed.end());
  return {std::move(graph), std::move(removed), static_cast<int>(near.count)};
}

}  // namespace manifold
