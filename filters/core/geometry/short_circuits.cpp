#include "core/geometry/short_circuits.h"

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "core/graph/joined.h"

namespace manifold {
namespace {

// A set of nodes that is emptied in no time.
class NodeSet {
 public:
  explicit NodeSet(Index nodes) : stamps_(nodes, 0) {}

  void clear() { ++stamp_; }
  [[nodiscard]] bool has(Id node) const { return stamps_[node] == stamp_; }
  void add(Id node) { stamps_[node] = stamp_; }

 private:
  std::vector<std::uint32_t> stamps_;
  std::uint32_t stamp_ = 1;
};

// The admitted part of a graph.
struct Admitted {
  const Graph& graph;
  std::vector<std::uint8_t> is_admitted;

  [[nodiscard]] bool has(Id edge) const { return is_admitted[edge] != 0; }

  // Whether `test` holds for a node at most `Hops` from `node`. It stops at the first.
  template <int Hops, class Test>
  bool any_within(Id node, const Test& test) const {
    if (test(node)) {
      return true;
    }
    if constexpr (Hops > 0) {
      for (const Arc& arc : graph.arcs(node)) {
        if (has(arc.edge) && any_within<Hops - 1>(arc.to, test)) {
          return true;
        }
      }
    }
    return false;
  }

  template <int Hops>
  void add_within(Id node, NodeSet& set) const {
    set.add(node);
    for (const Arc& arc : graph.arcs(node)) {
      if constexpr (Hops == 1) {
        // Without a branch, which could not be predicted.
        set.add(node + is_admitted[arc.edge] * (arc.to - node));
      } else if (has(arc.edge)) {
        add_within<Hops - 1>(arc.to, set);
      }
    }
  }

  // Whether the ends of `edge` are at most `Hops` + 2 apart.
  template <int Hops>
  bool ends_meet(Id edge, NodeSet& scratch) const {
    const auto [first, second] = graph.edges()[edge].ends;
    scratch.clear();
    add_within<Hops>(first, scratch);
    return any_within<2>(second, [&](Id node) { return scratch.has(node); });
  }
};

// Whether a path joins the ends of `edge` that is at most a few times as long. Where a sparse
// region meets a dense one, that can take many hops. A* with a bounded effort.
bool has_short_detour(const Samples& samples, const Admitted& admitted, Id edge, NodeSet& visited) {
  // Going round a roll's innermost turn is eight times as long as the jump across it.
  constexpr double longest_detour = 4;
  // A visit measures distances, so wider samples get fewer visits for the same effort.
  constexpr Index affordable_values = 2000;
  constexpr Index visits_if_narrow = 200;
  const Index width = samples.has_points() ? samples.points().cols() : 1;
  const Index most_visits = std::min(affordable_values / width, visits_if_narrow);
  const std::vector<Edge>& edges = admitted.graph.edges();
  const auto [first, second] = edges[edge].ends;
  // The estimated and the travelled length, and the node.
  using Visit = std::tuple<double, double, Id>;
  std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
  queue.emplace(edges[edge].length, 0, first);
  visited.clear();
  for (Index visits = 0; visits < most_visits && !queue.empty();) {
    const auto [estimate, travelled, node] = queue.top();
    queue.pop();
    if (visited.has(node)) {
      continue;
    }
    visited.add(node);
    ++visits;
    for (const Arc& arc : admitted.graph.arcs(node)) {
      if (!admitted.has(arc.edge) || visited.has(arc.to)) {
        continue;
      }
      const double further = travelled + edges[arc.edge].length;
      const double total = further + samples.distance(arc.to, second);
      if (total <= longest_detour * edges[edge].length) {
        if (arc.to == second) {
          return true;
        }
        queue.emplace(total, further, arc.to);
      }
    }
  }
  return false;
}

// Admits the waiting edges that pass test(edge, scratch) on the graph as it is now.
template <class Test>
void admit_at_once(Admitted& admitted, std::vector<Id>& waiting, Index edges_per_task,
                   const Test& test) {
  tbb::enumerable_thread_specific<NodeSet> scratch(admitted.graph.node_count());
  std::vector<std::uint8_t> passes(waiting.size());
  parallel_blocks(size_of(waiting), edges_per_task, [&](Index begin, Index end) {
    NodeSet& own = scratch.local();
    for (Index index = begin; index < end; ++index) {
      passes[index] = static_cast<std::uint8_t>(test(waiting[index], own));
    }
  });
  std::vector<Id> left;
  for (std::size_t index = 0; index < waiting.size(); ++index) {
    admitted.is_admitted[waiting[index]] = passes[index];
    if (passes[index] == 0) {
      left.push_back(waiting[index]);
    }
  }
  waiting = std::move(left);
}

// Admits, in their order, the waiting edges that join components or span at most four hops. Each
// can bring an earlier one within reach, so the sweeps go back and forth until a crack is closed.
void admit_in_turn(Admitted& admitted, std::vector<Id>& waiting) {
  const Graph& graph = admitted.graph;
  DisjointSets components = joined_by(graph.node_count(), graph.edges(), [&](Index edge) {
    return admitted.has(static_cast<Id>(edge));
  });
  NodeSet scratch(graph.node_count());
  NodeSet changed(graph.node_count());
  NodeSet changing(graph.node_count());
  for (Index sweep = 0, before = -1; before != size_of(waiting); ++sweep) {
    before = size_of(waiting);
    std::swap(changed, changing);
    changing.clear();
    for (Index step = 0; step < before; ++step) {
      Id& edge = waiting[sweep % 2 == 0 ? step : before - 1 - step];
      const auto [first, second] = graph.edges()[edge].ends;
      const bool is_due = sweep == 0 || changed.has(first) || changed.has(second) ||
                          changing.has(first) || changing.has(second);
      if (is_due && (components.join(first, second) || admitted.ends_meet<2>(edge, scratch))) {
        admitted.is_admitted[edge] = 1;
        admitted.add_within<1>(first, changing);
        admitted.add_within<1>(second, changing);
        edge = no_id;
      }
    }
    waiting.erase(std::remove(waiting.begin(), waiting.end(), no_id), waiting.end());
  }
}

}  // namespace

std::vector<Id> find_short_circuits(const Samples& samples, const Graph& graph,
                                    const std::vector<float>& suspicion) {
  Admitted admitted{graph, std::vector<std::uint8_t>(suspicion.size())};
  std::vector<Id> waiting;
  for (Id edge = 0; edge < size_of(suspicion); ++edge) {
    admitted.is_admitted[edge] = static_cast<std::uint8_t>(suspicion[edge] == 0);
    if (suspicion[edge] != 0) {
      waiting.push_back(edge);
    }
  }
  // Nearly all suspects span at most three trusted edges.
  admit_at_once(admitted, waiting, light_block,
                [&](Id edge, NodeSet& scratch) { return admitted.ends_meet<1>(edge, scratch); });
  std::stable_sort(waiting.begin(), waiting.end(),
                   [&](Id first, Id second) { return suspicion[first] < suspicion[second]; });
  admit_in_turn(admitted, waiting);
  // Edges with a short detour are admitted all at once. One by one, a chain of strays could creep
  // from layer to layer.
  constexpr Index searches_per_task = 16;
  admit_at_once(admitted, waiting, searches_per_task, [&](Id edge, NodeSet& scratch) {
    return has_short_detour(samples, admitted, edge, scratch);
  });
  return waiting;
}

}  // namespace manifold
