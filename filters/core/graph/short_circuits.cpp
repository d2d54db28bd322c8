#include "core/graph/short_circuits.h"

#include <algorithm>
#include <queue>
#include <tuple>
#include <utility>

#include "core/base/disjoint_sets.h"
#include "core/base/parallel.h"

namespace manifold {
namespace {

// The admitted part of a graph.
class Admitted {
 public:
  Admitted(const Graph& graph, std::vector<char> is_admitted)
      : graph_(graph), is_admitted_(std::move(is_admitted)) {}

  [[nodiscard]] bool has(Id edge) const { return is_admitted_[edge] != 0; }
  void add(Id edge) { is_admitted_[edge] = 1; }

  // Whether the ends of `edge` share a neighbour. Safe to ask from several threads.
  [[nodiscard]] bool within_two_hops(Id edge) const {
    const auto [first, second] = graph_.edges()[edge].ends;
    for (const Arc& out : graph_.arcs(first)) {
      if (has(out.edge)) {
        for (const Arc& back : graph_.arcs(second)) {
          if (back.to == out.to && has(back.edge)) {
            return true;
          }
        }
      }
    }
    return false;
  }

  bool within_four_hops(Id edge) {
    marks_.resize(graph_.node_count(), 0);
    ++stamp_;
    const auto [first, second] = graph_.edges()[edge].ends;
    any_within_two_hops(first, [&](Id node) {
      marks_[node] = stamp_;
      return false;
    });
    return any_within_two_hops(second, [&](Id node) { return marks_[node] == stamp_; });
  }

  // Whether a path joins the ends of `edge` that is at most a few times as long. Where a sparse
  // region meets a dense one, that can take many hops. A* with a bounded effort.
  bool has_short_detour(const Samples& samples, Id edge) {
    static const double longest_detour = 4;
    constexpr int most_visits = 200;
    const auto [first, second] = graph_.edges()[edge].ends;
    const double length = graph_.edges()[edge].length;
    // The estimated and the travelled length, and the node.
    using Visit = std::tuple<double, double, Id>;
    std::priority_queue<Visit, std::vector<Visit>, std::greater<>> queue;
    queue.emplace(length, 0, first);
    ++stamp_;
    for (int visits = 0; visits < most_visits && !queue.empty();) {
      const auto [estimate, travelled, node] = queue.top();
      queue.pop();
      if (node == second) {
        return true;
      }
      if (std::exchange(marks_[node], stamp_) == stamp_) {
        continue;
      }
      ++visits;
      for (const Arc& arc : graph_.arcs(node)) {
        if (has(arc.edge) && marks_[arc.to] != stamp_) {
          const double further = travelled + graph_.edges()[arc.edge].length;
          const double total = further + samples.distance(arc.to, second);
          if (total <= longest_detour * length) {
            queue.emplace(total, further, arc.to);
          }
        }
      }
    }
    return false;
  }

 private:
  template <class Test>
  bool any_within_two_hops(Id node, const Test& test) const {
    const auto any_around = [&](Id centre, const auto& next) {
      const auto arcs = graph_.arcs(centre);
      return test(centre) || std::any_of(arcs.begin(), arcs.end(), [&](const Arc& arc) {
               return has(arc.edge) && next(arc.to);
             });
    };
    return any_around(node, [&](Id near) { return any_around(near, test); });
  }

  const Graph& graph_;
  std::vector<char> is_admitted_;
  std::vector<Index> marks_;
  Index stamp_ = 0;
};

// The trusted edges, and the suspects that close a triangle of trusted ones: nearly all.
std::vector<char> plainly_harmless(const Graph& graph, const std::vector<float>& suspicion) {
  std::vector<char> is_trusted(suspicion.size());
  parallel_each(size_of(suspicion),
                [&](Index edge) { is_trusted[edge] = static_cast<char>(suspicion[edge] == 0); });
  const Admitted trusted(graph, is_trusted);
  parallel_each(size_of(suspicion), [&](Index edge) {
    if (is_trusted[edge] == 0) {
      is_trusted[edge] = static_cast<char>(trusted.within_two_hops(static_cast<Id>(edge)));
    }
  });
  return is_trusted;
}

}  // namespace

std::vector<Id> find_short_circuits(const Samples& samples, const Graph& graph,
                                    const std::vector<float>& suspicion) {
  Admitted admitted(graph, plainly_harmless(graph, suspicion));
  DisjointSets components(graph.node_count());
  std::vector<Id> waiting;
  for (Id edge = 0; edge < size_of(suspicion); ++edge) {
    if (!admitted.has(edge)) {
      waiting.push_back(edge);
    } else if (suspicion[edge] == 0) {
      components.join(graph.edges()[edge].ends[0], graph.edges()[edge].ends[1]);
    }
  }
  std::stable_sort(waiting.begin(), waiting.end(),
                   [&](Id first, Id second) { return suspicion[first] < suspicion[second]; });

  // An admitted edge can bring an earlier one within reach. Sweeping back and forth lets a crack
  // close in both directions.
  const auto sweep = [&](const auto& is_near) {
    const auto try_admit = [&](Id edge) {
      if (!admitted.has(edge) && is_near(edge)) {
        admitted.add(edge);
      }
    };
    const std::size_t before = waiting.size();
    std::for_each(waiting.begin(), waiting.end(), try_admit);
    std::for_each(waiting.rbegin(), waiting.rend(), try_admit);
    waiting.erase(
        std::remove_if(waiting.begin(), waiting.end(), [&](Id edge) { return admitted.has(edge); }),
        waiting.end());
    return waiting.size() < before;
  };
  const auto joins_or_is_near = [&](Id edge) {
    const auto [first, second] = graph.edges()[edge].ends;
    return components.join(first, second) || admitted.within_four_hops(edge);
  };
  while (sweep(joins_or_is_near)) {
  }
  // These admit no others in turn, or a chain of strays would creep from layer to layer.
  const auto is_harmless = [&](Id edge) { return admitted.has_short_detour(samples, edge); };
  waiting.erase(std::remove_if(waiting.begin(), waiting.end(), is_harmless), waiting.end());
  return waiting;
}

}  // namespace manifold
