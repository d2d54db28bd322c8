#include "core/methods/projection/affinities.h"

#include <cmath>
#include <utility>

#include "core/base/parallel.h"
#include "core/base/shortest_paths.h"

namespace manifold {
namespace {

// Follows the shortest paths as far as the first `wanted` samples that `may_pick`.
template <class MayPick>
std::vector<Reached> nearest_along(const Graph& graph, Id source, Index wanted,
                                   const MayPick& may_pick, std::vector<double>& lengths) {
  std::vector<Reached> found;
  shorten_paths({source}, lengths, [&](Id node, const auto& offer) {
    if (may_pick(node)) {
      found.emplace_back(lengths[node], node);
    }
    for (const Arc& arc : graph.arcs(node)) {
      offer(arc.to, graph.edges()[arc.edge].length);
    }
    return size_of(found) < wanted;
  });
  return found;
}

// Where the paths end too soon, other components follow, by their straight distance beyond that.
template <class MayPick>
std::vector<Reached> nearest_of(const Samples& samples, const Graph& graph, Id source, Index wanted,
                                const MayPick& may_pick) {
  std::vector<double> lengths(samples.count(), INFINITY);
  std::vector<Reached> found = nearest_along(graph, source, wanted, may_pick, lengths);
  if (size_of(found) < wanted) {
    const double reach = found.empty() ? 0 : found.back().first;
    for (Id other = 0; other < samples.count(); ++other) {
      if (std::isinf(lengths[other]) && may_pick(other)) {
        found.emplace_back(reach + samples.distance(source, other), other);
      }
    }
    std::partial_sort(found.begin(), found.begin() + wanted, found.end());
    found.resize(wanted);
  }
  return found;
}

// Bisects the logarithm of the precision until the entropy is that of the perplexity.
Eigen::ArrayXd chances_of(const std::vector<Reached>& found, double perplexity) {
  constexpr int halvings = 24;
  constexpr double log_range = 60;
  Eigen::ArrayXd excess = Eigen::ArrayXd::NullaryExpr(size_of(found), [&](Index rank) {
    return std::pow(found[rank].first / (found.back().first + std::numeric_limits<double>::min()),
                    2);
  });
  excess -= double{excess[0]};
  Eigen::ArrayXd chances;
  double log_precision = 0;
  for (int halving = 0; halving < halvings; ++halving) {
    const double precision = std::exp(log_precision);
    chances = (-precision * excess).exp();
    const double entropy =
        std::log(chances.sum()) + precision * (chances * excess).sum() / chances.sum();
    log_precision +=
        std::ldexp(entropy > std::log(perplexity) ? log_range : -log_range, -halving - 2);
  }
  return chances / chances.sum();
}

Affinities symmetrized(const std::vector<std::vector<Affinity>>& picks) {
  const Index count = size_of(picks);
  Affinities both = collect_lists<Affinity>(count, [&](const auto& add) {
    for (Id sample = 0; sample < count; ++sample) {
      for (const Affinity& pick : picks[sample]) {
        const double half = pick.probability / (2.0 * static_cast<double>(count));
        add(sample, {pick.to, half});
        add(pick.to, {sample, half});
      }
    }
  });
  Affinities merged;
  std::vector<double> sums(count, 0);
  for (Index sample = 0; sample < count; ++sample) {
    for (const Affinity& half : both[sample]) {
      sums[half.to] += half.probability;
    }
    for (const Affinity& half : both[sample]) {
      if (sums[half.to] > 0) {
        merged.items.push_back({half.to, std::exchange(sums[half.to], 0)});
      }
    }
    merged.close_list();
  }
  return merged;
}

}  // namespace

Affinities geodesic_affinities(const Samples& samples, const Graph& graph, std::vector<Id> classes,
                               Perplexity perplexities) {
  // Beyond this many times the perplexity, the chances are negligible.
  constexpr double reach = 3;
  constexpr Index samples_per_task = 16;
  const Index count = samples.count();
  // The only sample of a class has nothing to learn from its label.
  const Lists<Id> members = members_by_label(classes);
  for (Id& label : classes) {
    label = label != no_id && members[label].size() > 1 ? label : no_id;
  }
  std::vector<std::vector<Affinity>> picks(count);
  const auto pick = [&](Index source) {
    const Id own = classes[source];
    const auto may_pick = [&](Id other) {
      return other != source && (own == no_id || classes[other] == own);
    };
    const Index choice = (own == no_id ? count : members[own].size()) - 1;
    const double perplexity = own == no_id ? perplexities.unlabelled : perplexities.labelled;
    const auto wanted = static_cast<Index>(std::min<double>(choice, std::ceil(reach * perplexity)));
    const auto found = nearest_of(samples, graph, static_cast<Id>(source), wanted, may_pick);
    // Few samples must still tell near from far.
    const Eigen::ArrayXd chances =
        chances_of(found, std::min(perplexity, std::max(1.0, static_cast<double>(count) / reach)));
    for (Index rank = 0; rank < wanted; ++rank) {
      picks[source].push_back({found[rank].second, chances[rank]});
    }
  };
  parallel_each(count, pick, samples_per_task);
  return symmetrized(picks);
}

}  // namespace manifold
