#include "core/deformation/components.h"

#include <exception>
#include <utility>

#include "core/base/subset.h"

namespace manifold {
namespace {

// Calls work(item) on all threads, and then throws the first failure. One that left its task would
// make oneTBB cut short the loops of the other items, which would go on with unfilled data.
template <class Work>
void side_by_side(Index count, const Work& work) {
  std::vector<std::exception_ptr> failures(count);
  const auto attempt = [&](Index item) {
    try {
      work(item);
    } catch (...) {
      failures[item] = std::current_exception();
    }
  };
  parallel_each(count, attempt, 1);
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

}  // namespace

Components::Components(const Graph& graph)
    : component_of_node(graph.components()), place_of_node(graph.node_count()) {
  std::vector<Id> sizes;
  for (Id node = 0; node < graph.node_count(); ++node) {
    sizes.resize(std::max<std::size_t>(sizes.size(), component_of_node[node] + 1), 0);
    place_of_node[node] = sizes[component_of_node[node]]++;
  }
  std::vector<Id> order = all_ids(size_of(sizes));
  std::stable_sort(order.begin(), order.end(),
                   [&](Id first, Id second) { return sizes[first] > sizes[second]; });
  std::vector<Id> rank_of(order.size());
  for (Id rank = 0; rank < size_of(order); ++rank) {
    rank_of[order[rank]] = rank;
  }
  for (Id& component : component_of_node) {
    component = rank_of[component];
  }
  members = members_by_label(component_of_node);
}

std::vector<Piece> flatten_each(const Components& components, const Samples& samples,
                                const Graph& graph, const FlattenOne& flatten,
                                const Progress& progress) {
  std::vector<Piece> pieces(components.members.size());
  if (pieces.size() == 1) {
    pieces[0] = flatten(0, samples, graph, progress);
    return pieces;
  }
  const auto flatten_part = [&](Index component, const Progress& own) {
    const Span<const Id> span = components.members[component];
    std::vector<Id> members(span.begin(), span.end());
    pieces[component] = flatten(static_cast<Id>(component), samples.subset(members),
                                graph.restricted(span, components.place_of_node), own);
    pieces[component].members = std::move(members);
  };
  const auto share_before = [&](Index component) {
    return static_cast<double>(components.members.starts[component]) /
           static_cast<double>(samples.count());
  };
  // A large piece keeps the threads busy by itself. Small ones go side by side, a batch at a time.
  constexpr Index large = 1000;
  constexpr Index batch = 64;
  for (Index first = 0, count = 0; first < size_of(pieces); first += count) {
    const bool is_large = components.members[first].size() >= large;
    count = is_large ? 1 : std::min(batch, size_of(pieces) - first);
    const Progress own = progress.part(share_before(first), share_before(first + count));
    if (is_large) {
      flatten_part(first, own);
    } else {
      own.report("Flattening small pieces", 0);
      side_by_side(count, [&](Index offset) { flatten_part(first + offset, {}); });
    }
  }
  return pieces;
}

}  // namespace manifold
