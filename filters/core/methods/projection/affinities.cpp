#include "core/methods/projection/affinities.h"

#include <tbb/enumerable_thread_specific.h>

#include <cmath>
#include <utility>

#include "core/base/shortest_paths.h"
#include "core/base/subset.h"
#include "core/methods/projection/landmarks.h"

namespace manifold {
namespace {

// Beyond this many times the perplexity, the chances are negligible.
constexpr double reach = 3;

// Follows shortest paths from one source after another, each in the time of the nodes it visits.
class Walker {
 public:
  explicit Walker(Index nodes) : lengths_(nodes, INFINITY) {}

  // Goes as far as the first `wanted` samples that `may_pick`.
  template <class MayPick>
  std::vector<Reached> nearest(const Graph& graph, Id source, Index wanted,
                               const MayPick& may_pick) {
    for (const Id node : std::exchange(seen_, {source})) {
      lengths_[node] = INFINITY;
    }
    std::vector<Reached> found;
    shorten_paths({source}, lengths_, [&](Id node, const auto& offer) {
      if (may_pick(node)) {
        found.emplace_back(lengths_[node], node);
      }
      for (const Arc& arc : graph.arcs(node)) {
        if (offer(arc.to, graph.edges()[arc.edge].length)) {
          seen_.push_back(arc.to);
        }
      }
      return size_of(found) < wanted;
    });
    return found;
  }

  [[nodiscard]] bool has_seen(Id node) const { return !std::isinf(lengths_[node]); }

 private:
  std::vector<double> lengths_;
  std::vector<Id> seen_;
};

// Where the paths end too soon, other components follow, by their straight distance beyond that.
template <class MayPick>
std::vector<Reached> nearest_of(const Samples& samples, const Graph& graph, Id source, Index wanted,
                                const MayPick& may_pick) {
  Walker walker(samples.count());
  std::vector<Reached> found = walker.nearest(graph, source, wanted, may_pick);
  if (size_of(found) < wanted) {
    const double reach = found.empty() ? 0 : found.back().first;
    for (Id other = 0; other < samples.count(); ++other) {
      if (!walker.has_seen(other) && may_pick(other)) {
        found.emplace_back(reach + samples.distance(source, other), other);
      }
    }
    std::partial_sort(found.begin(), found.begin() + wanted, found.end());
    found.resize(wanted);
  }
  return found;
}

// Seeks the logarithm of the precision at which the entropy is that of the perplexity: by Newton's
// steps, or by halving where those leave the range that is known to hold it.
Eigen::ArrayXd chances_of(const std::vector<Reached>& found, double perplexity) {
  constexpr int most_steps = 40;
  constexpr double last_step = 1e-6;
  double high = 30;
  double low = -high;
  Eigen::ArrayXd excess = Eigen::ArrayXd::NullaryExpr(size_of(found), [&](Index rank) {
    return std::pow(found[rank].first / (found.back().first + std::numeric_limits<double>::min()),
                    2);
  });
  excess -= double{excess[0]};
  Eigen::ArrayXd chances;
  double log_precision = 1;
  for (int steps = 0; steps < most_steps; ++steps) {
    const double precision = std::exp(log_precision);
    chances = (-precision * excess).exp();
    const double total = chances.sum();
    const double mean = (chances * excess).sum() / total;
    const double variance = (chances * (excess - mean).square()).sum() / total;
    const double surplus = std::log(total / perplexity) + precision * mean;
    (surplus > 0 ? low : high) = log_precision;
    const double guess = log_precision + surplus / (precision * precision * variance);
    const double next = guess >= low && guess <= high ? guess : (low + high) / 2;
    if (std::abs(next - std::exchange(log_precision, next)) < last_step) {
      break;
    }
  }
  return chances / chances.sum();
}

std::vector<Affinity> picks_among(const std::vector<Reached>& found, double perplexity,
                                  Index samples) {
  // The perplexity is limited for few samples, or all of them would be equally likely neighbours.
  const Eigen::ArrayXd chances =
      chances_of(found, std::min(perplexity, std::max(1.0, static_cast<double>(samples) / reach)));
  std::vector<Affinity> picks(found.size());
  for (Index rank = 0; rank < size_of(found); ++rank) {
    picks[rank] = {found[rank].second, chances[rank]};
  }
  return picks;
}

// Adds up what produce(row, add) gives to add(column, probability), for `count` rows and columns.
template <class Produce>
Affinities summed(Index count, const Produce& produce) {
  Affinities result;
  std::vector<double> sums(count, 0);
  for (Index row = 0; row < count; ++row) {
    produce(row, [&](Id column, double probability) { sums[column] += probability; });
    produce(row, [&](Id column, double /*probability*/) {
      if (sums[column] > 0) {
        result.items.push_back({column, std::exchange(sums[column], 0)});
      }
    });
    result.close_list();
  }
  return result;
}

Affinities symmetrized(const std::vector<std::vector<Affinity>>& picks) {
  const Index count = size_of(picks);
  const Affinities both = collect_lists<Affinity>(count, [&](const auto& add) {
    for (Id sample = 0; sample < count; ++sample) {
      for (const Affinity& pick : picks[sample]) {
        const double half = pick.probability / (2.0 * static_cast<double>(count));
        add(sample, {pick.to, half});
        add(pick.to, {sample, half});
      }
    }
  });
  return summed(count, [&](Index sample, const auto& add) {
    for (const auto& [other, half] : both[sample]) {
      add(other, half);
    }
  });
}

}  // namespace

Affinities geodesic_affinities(const Samples& samples, const Graph& graph, std::vector<Id> classes,
                               Perplexity perplexities) {
  constexpr Index samples_per_task = 16;
  const Index count = samples.count();
  classes = without_lone_classes(std::move(classes));
  const Lists<Id> members = members_by_label(classes);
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
    picks[source] = picks_among(found, perplexity, count);
  };
  parallel_each(count, pick, samples_per_task);
  return symmetrized(picks);
}

double path_straightness(const Samples& samples, const Graph& graph) {
  constexpr double straight = 1.1;
  constexpr double crooked = 1.4;
  constexpr Index trials = 300;
  constexpr Index rank = 30;
  Walker walker(samples.count());
  std::vector<double> detours;
  for (const Id source : spread_subset(samples.count(), trials)) {
    const auto [length, end] =
        walker.nearest(graph, source, rank, [&](Id other) { return other != source; }).back();
    detours.push_back(length / edge_between(samples, source, end).length);
  }
  return std::clamp((crooked - quantile(std::move(detours), 0.5)) / (crooked - straight), 0.0, 1.0);
}

Index local_pick_count(double perplexity, Index samples) {
  // Further picks cost time in every step, and keep no more neighbours.
  constexpr double short_reach = 1.5;
  return static_cast<Index>(std::min<double>(samples - 1, std::ceil(short_reach * perplexity)));
}

Affinities local_affinities(const Graph& graph, const Graph& within_classes, double perplexity) {
  constexpr Index samples_per_task = 256;
  const Index count = graph.node_count();
  const auto wanted = local_pick_count(perplexity, count);
  std::vector<std::vector<Affinity>> picks(count);
  tbb::enumerable_thread_specific<Walker> walkers(count);
  const auto pick = [&](Index source) {
    const bool is_labelled =
        within_classes.node_count() > 0 && within_classes.arcs(source).size() > 0;
    const auto found =
        walkers.local().nearest(is_labelled ? within_classes : graph, static_cast<Id>(source),
                                wanted, [&](Id other) { return other != source; });
    picks[source] = picks_among(found, perplexity, count);
  };
  parallel_each(count, pick, samples_per_task);
  return symmetrized(picks);
}

Affinities between_groups(const Affinities& affinities, const std::vector<Id>& group_of) {
  const Lists<Id> groups = members_by_label(group_of);
  return summed(groups.size(), [&](Index group, const auto& add) {
    for (const Id member : groups[group]) {
      for (const auto& [other, probability] : affinities[member]) {
        add(group_of[other], probability);
      }
    }
  });
}

Vector row_sums(const Affinities& affinities) {
  Vector sums = Vector::Zero(affinities.size());
  parallel_each(affinities.size(), [&](Index row) {
    for (const Affinity& affinity : affinities[row]) {
      sums[row] += affinity.probability;
    }
  });
  return sums;
}

}  // namespace manifold
