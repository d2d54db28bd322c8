#include "core/graph/graph.h"

#include <tbb/task_arena.h>

#include <cmath>
#include <utility>

#include "core/base/fixed_width.h"
#include "core/base/parallel.h"
#include "core/graph/joined.h"

namespace manifold {
namespace {

// Distinct samples can be so near that their squared distance underflows.
constexpr double least_length = 1e-140;

}  // namespace

Graph::Graph(Index node_count, std::vector<Edge> edges) : edges_(std::move(edges)) {
  // Each thread reads all edges and takes the ends in its own range of nodes, which is quicker than
  // the writing. The ranges have no effect on the result.
  constexpr int most_ranges = 4;
  const Index range =
      light_block + node_count / std::min(most_ranges, tbb::this_task_arena::max_concurrency());
  const auto each_arc = [&](const auto& visit) {
    parallel_blocks(node_count, range, [&](Index begin, Index end) {
      for (Id edge = 0; edge < size_of(edges_); ++edge) {
        const auto [first, second] = edges_[edge].ends;
        if (first >= begin && first < end) {
          visit(first, Arc{second, edge});
        }
        if (second >= begin && second < end) {
          visit(second, Arc{first, edge});
        }
      }
    });
  };
  std::vector<Index>& starts = arcs_.starts;
  starts.assign(node_count + 1, 0);
  each_arc([&](Id node, const Arc& /*arc*/) { ++starts[node + 1]; });
  // While the arcs are written, each entry moves from the start of its node's list to the end.
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
  arcs_.items.resize(2 * edges_.size());
  each_arc([&](Id node, const Arc& arc) { arcs_.items[starts[node + 1]++] = arc; });
}

std::vector<Edge> Graph::remove(std::vector<Id> edges) {
  const auto rename = [&](Id edge, Id name) {
    for (const Id node : edges_[edge].ends) {
      std::find_if(arcs_.items.begin() + arcs_.starts[node], arcs_.items.end(),
                   [&](const Arc& arc) { return arc.edge == edge; })
          ->edge = name;
    }
  };
  // The last edge fills each hole, the highest first.
  std::sort(edges.rbegin(), edges.rend());
  std::vector<Edge> removed;
  for (const Id edge : edges) {
    removed.push_back(edges_[edge]);
    rename(edge, no_id);
    if (const auto last = static_cast<Id>(edges_.size() - 1); last != edge) {
      rename(last, edge);
      edges_[edge] = edges_[last];
    }
    edges_.pop_back();
  }
  Index kept = 0;
  for (Index node = 0, item = 0; node < node_count() && !edges.empty(); ++node) {
    for (; item < arcs_.starts[node + 1]; ++item) {
      arcs_.items[kept] = arcs_.items[item];
      kept += static_cast<Index>(arcs_.items[kept].edge != no_id);
    }
    arcs_.starts[node + 1] = kept;
  }
  arcs_.items.resize(arcs_.starts.back());
  return removed;
}

std::vector<Id> Graph::components() const {
  return joined_by(node_count(), edges_, [](Index /*edge*/) { return true; }).labels();
}

Graph Graph::restricted(Span<const Id> members, const std::vector<Id>& place) const {
  std::vector<Edge> edges;
  for (const Id member : members) {
    for (const Arc& arc : arcs(member)) {
      if (member < arc.to) {
        edges.push_back({{place[member], place[arc.to]}, edges_[arc.edge].length});
      }
    }
  }
  return {members.size(), std::move(edges)};
}

std::vector<Id> Graph::nodes_around(Id centre, Index count) const {
  // A hub, such as the centre of a fan, may be next to all other nodes.
  constexpr Index plenty = 4;
  const Index most_arcs = plenty * count;
  std::vector<Id> reached{centre};
  for (Index next = 0; next < size_of(reached) && size_of(reached) < count; ++next) {
    const Span<const Arc> around = arcs(reached[next]);
    for (Index arc = 0; arc < std::min(most_arcs, around.size()); ++arc) {
      if (std::count(reached.begin(), reached.end(), around[arc].to) == 0) {
        reached.push_back(around[arc].to);
      }
    }
  }
  return reached;
}

Vector Graph::spacings() const {
  constexpr Index few = 3;
  Vector spacings(node_count());
  parallel_each(node_count(), [&](Index node) {
    // Sorted without a branch, which could not be predicted.
    Eigen::Array3d lengths = Eigen::Array3d::Constant(INFINITY);
    for (const Arc& arc : arcs(node)) {
      lengths = lengths.min(Eigen::Array3d(0, lengths[0], lengths[1]).max(edges_[arc.edge].length));
    }
    const Index count = std::min(few, arcs(node).size());
    spacings[node] = std::accumulate(lengths.begin(), lengths.begin() + count, 0.0) /
                     static_cast<double>(std::max<Index>(count, 1));
  });
  return spacings;
}

Edge edge_between(const Samples& samples, Id first, Id second) {
  return {{first, second}, std::max(least_length, samples.distance(first, second))};
}

std::vector<Edge> neighbor_edges(const Neighbors& neighbors, Index count) {
  const Index samples = neighbors.ids.rows();
  // Of two samples that list each other, the lower one makes the edge.
  const auto makes_edge = [&](Index sample, Index rank) {
    const Id other = neighbors.ids(sample, rank);
    int is_listed = 0;
    for (const Id listed : neighbors.of(other, count)) {
      is_listed |= static_cast<int>(listed == static_cast<Id>(sample));
    }
    return static_cast<int>(sample < other) | (1 - is_listed);
  };
  RawVector<std::uint8_t> is_made(samples * count);
  std::vector<Index> starts(samples + 1, 0);
  parallel_each(samples, [&](Index sample) {
    Index made = 0;
    for (Index rank = 0; rank < count; ++rank) {
      made += is_made[sample * count + rank] = makes_edge(sample, rank);
    }
    starts[sample + 1] = made;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // Room for a few more, which callers append.
  constexpr Index spare = 4096;
  std::vector<Edge> edges;
  edges.reserve(starts.back() + spare);
  edges.resize(starts.back());
  parallel_each(samples, [&](Index sample) {
    // An edge that is not made is overwritten by the next one.
    for (Index rank = 0, next = starts[sample]; next < starts[sample + 1]; ++rank) {
      edges[next] = {{static_cast<Id>(sample), neighbors.ids(sample, rank)},
                     std::max(least_length, neighbors.distances(sample, rank))};
      next += is_made[sample * count + rank];
    }
  });
  return edges;
}

double symmetric_degree(const Edge& edge, const Vector& spacings) {
  // Keeps the stiffness matrix well conditioned where a long edge joins two dense groups.
  constexpr double least_degree = 1e-3;
  const Eigen::Array2d both(spacings[edge.ends[0]], spacings[edge.ends[1]]);
  const double dense = both.minCoeff();
  const double sparse = both.maxCoeff();
  // A stray, far sparser than its neighbours, hangs on their sheet without straining it.
  constexpr double usual_contrast = 2;
  const double trust = std::min(1.0, usual_contrast * dense / sparse);
  return std::clamp(trust * trust * dense / edge.length, least_degree, 1.0);
}

double mean_length(const Graph& graph) {
  double sum = 0;
  for (const Edge& edge : graph.edges()) {
    sum += edge.length;
  }
  return sum / static_cast<double>(graph.edges().size());
}

double mean_length(const Graph& graph, const Matrix& positions) {
  double sum = 0;
  for (const Edge& edge : graph.edges()) {
    sum += (positions.row(edge.ends[0]) - positions.row(edge.ends[1])).norm();
  }
  return sum / static_cast<double>(graph.edges().size());
}

Matrix at_true_scale(const Graph& graph, const Matrix& positions) {
  return positions * (mean_length(graph) / mean_length(graph, positions));
}

Vector node_strain(const Graph& graph, const Matrix& positions) {
  Vector strain(graph.node_count());
  with_fixed_width(positions.cols(), [&](auto width) {
    const auto measure = [&](Index node) {
      double changes = 0;
      double rests = std::numeric_limits<double>::min();
      for (const Arc& arc : graph.arcs(node)) {
        const double rest = graph.edges()[arc.edge].length;
        const double change =
            (row_at<width>(positions, node) - row_at<width>(positions, arc.to)).norm() - rest;
        changes += change * change;
        rests += rest * rest;
      }
      strain[node] = std::sqrt(changes / rests);
    };
    constexpr Index nodes_per_task = 128;
    parallel_each(graph.node_count(), measure, nodes_per_task);
  });
  return strain;
}

}  // namespace manifold
