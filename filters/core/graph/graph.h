#pragma once

#include <vector>

#include "core/base/lists.h"
#include "core/base/raw_vector.h"
#include "core/search/neighbors.h"

namespace manifold {

struct Edge {
  Link ends;
  /// The distance before deforming. Always positive.
  double length;
};

/// An edge as seen from one of its ends.
struct Arc {
  Id to;
  Id edge;
};

/// An undirected graph, with each edge once.
class Graph {
 public:
  Graph() = default;
  Graph(Index node_count, std::vector<Edge> edges);

  [[nodiscard]] Index node_count() const { return arcs_.size(); }
  [[nodiscard]] const std::vector<Edge>& edges() const { return edges_; }
  [[nodiscard]] Span<const Arc> arcs(Index node) const { return arcs_[node]; }

  /// Takes some edges out and returns them. Other edges may get new indices.
  std::vector<Edge> remove(std::vector<Id> edges);

  /// The component of each node, numbered in the order of their first nodes.
  [[nodiscard]] std::vector<Id> components() const;

  /// The graph on `members`, a whole component. `place` gives each member's index among them.
  [[nodiscard]] Graph restricted(Span<const Id> members, const std::vector<Id>& place) const;

  /// `centre` and the nodes the fewest hops from it: `count`, which is small, or up to five times
  /// as many.
  [[nodiscard]] std::vector<Id> nodes_around(Id centre, Index count) const;

  /// The mean length of each node's shortest few edges; 0 for a node without any.
  [[nodiscard]] Vector spacings() const;

 private:
  std::vector<Edge> edges_;
  Lists<Arc, RawVector<Arc>> arcs_;
};

/// An edge between two samples.
Edge edge_between(const Samples& samples, Id first, Id second);

/// Joins each sample to the first `count` of its neighbours.
std::vector<Edge> neighbor_edges(const Neighbors& neighbors, Index count);

/// The neighbour degree of Eq. 1 and 2 in docs/method.md, made symmetric and robust: with the
/// spacing in place of the least distance, one near twin does not weaken a sample's other springs.
double symmetric_degree(const Edge& edge, const Vector& spacings);

/// The mean length of the edges before deforming, and when the nodes are at `positions`.
double mean_length(const Graph& graph);
double mean_length(const Graph& graph, const Matrix& positions);

/// `positions`, scaled so that the edges have their mean length.
Matrix at_true_scale(const Graph& graph, const Matrix& positions);

/// For each node, the RMS change of its edges' lengths at `positions`, over their RMS length.
Vector node_strain(const Graph& graph, const Matrix& positions);

}  // namespace manifold
