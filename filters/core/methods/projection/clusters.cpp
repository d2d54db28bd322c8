#include "core/methods/projection/clusters.h"

#include <cmath>
#include <utility>

#include "core/base/subset.h"

namespace manifold {
namespace {

struct Group {
  // The sum of P over its rows.
  double mass;
  // The strongest of the ties across which it was merged.
  double bond = 0;
};

// Sums a node's ties by the labels of their other ends.
class Tally {
 public:
  explicit Tally(Index labels) : sums_(labels, 0) {}

  // Calls visit(label, sum) once for each label.
  template <class Visit>
  void over(const Affinities& ties, Id node, const std::vector<Id>& labels, const Visit& visit) {
    for (const auto& [other, probability] : ties[node]) {
      sums_[labels[other]] += other == node ? 0 : probability;
    }
    for (const Affinity& tie : ties[node]) {
      if (const Id label = labels[tie.to]; sums_[label] > 0) {
        visit(label, std::exchange(sums_[label], 0));
      }
    }
  }

 private:
  std::vector<double> sums_;
};

// Tells whether the tie between two groups is a border.
struct Borders {
  double least_mass;
  double straightness;

  [[nodiscard]] bool part(double tie, const Group& first, const Group& second) const {
    constexpr double bottleneck = 0.35;
    // On many dimensions, classes touch without a bottleneck. It then counts that the tie is weaker
    // than in a random graph, as in modularity. On few, that would cut up an even sheet.
    constexpr double resolution = 0.5;
    const bool is_sparse = tie < resolution * first.mass * second.mass;
    return std::min(first.mass, second.mass) >= least_mass &&
           (is_sparse ? straightness : 1) * tie < bottleneck * std::min(first.bond, second.bond);
  }
};

struct Round {
  std::vector<Id> group_of;
  // The highest density among the merges that were allowed, whether or not they were made.
  double highest_density = 0;
};

// Each group that is still alone joins the one that it is most densely tied to, if densely enough.
Round merge(const Affinities& ties, std::vector<Group>& groups, double least_density,
            const Borders& borders) {
  Round round{all_ids(ties.size())};
  std::vector<char> has_grown(groups.size(), 0);
  Tally tally(ties.size());
  for (Id node = 0; node < ties.size(); ++node) {
    if (has_grown[node] != 0) {
      continue;
    }
    const Group own = groups[node];
    Affinity best{no_id, 0};
    double densest = 0;
    tally.over(ties, node, round.group_of, [&](Id other, double tie) {
      const double density = tie / (own.mass * groups[other].mass);
      if (density > densest && !borders.part(tie, own, groups[other])) {
        densest = density;
        best = {other, tie};
      }
    });
    round.highest_density = std::max(round.highest_density, densest);
    if (densest >= least_density) {
      Group& host = groups[best.to];
      host = {host.mass + own.mass, std::max({host.bond, own.bond, best.probability})};
      has_grown[best.to] = 1;
      round.group_of[node] = best.to;
    }
  }
  std::vector<Id> numbers(groups.size());
  std::vector<Group> hosts;
  for (Id node = 0; node < ties.size(); ++node) {
    if (round.group_of[node] == node) {
      numbers[node] = static_cast<Id>(hosts.size());
      hosts.push_back(groups[node]);
    }
  }
  groups = std::move(hosts);
  round.group_of = ids_at(numbers, std::move(round.group_of));
  return round;
}

// Early merges cannot know the clusters, so each sample moves to the one that it is most tied to.
void settle_borders(const Affinities& affinities, std::vector<Id>& clusters) {
  constexpr int sweeps = 4;
  Tally tally(affinities.size());
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (Id sample = 0; sample < affinities.size(); ++sample) {
      double strongest = 0;
      Id best = clusters[sample];
      tally.over(affinities, sample, clusters, [&](Id cluster, double tie) {
        best = tie > strongest ? cluster : best;
        strongest = std::max(strongest, tie);
      });
      clusters[sample] = best;
    }
  }
}

}  // namespace

std::vector<Id> find_clusters(const Affinities& affinities, double straightness) {
  constexpr double density_step = 1.5;
  // A sample that gives a tenth of its chances to another has about this density, over the count.
  constexpr double first_density = 0.1;
  const auto count = static_cast<double>(affinities.size());
  // Smaller groups have weak ties by chance.
  const Borders borders{1 / std::sqrt(count), straightness};
  std::vector<Group> groups;
  for (const double mass : row_sums(affinities)) {
    groups.push_back({mass});
  }
  std::vector<Id> clusters = all_ids(affinities.size());
  Affinities coarse;
  const Affinities* ties = &affinities;
  for (double density = first_density * count; density > 0;) {
    const Round round = merge(*ties, groups, density, borders);
    clusters = ids_at(round.group_of, std::move(clusters));
    coarse = between_groups(*ties, round.group_of);
    ties = &coarse;
    density = std::min(density, round.highest_density) / density_step;
  }
  settle_borders(affinities, clusters);
  return clusters;
}

std::vector<Id> numbered_by_size(std::vector<Id> labels) {
  const Lists<Id> members = members_by_label(labels);
  std::vector<Id> order = all_ids(members.size());
  std::stable_sort(order.begin(), order.end(), [&](Id first, Id second) {
    return members[first].size() > members[second].size();
  });
  for (Id number = 0; number < size_of(order); ++number) {
    for (const Id member : members[order[number]]) {
      labels[member] = number;
    }
  }
  return labels;
}

}  // namespace manifold
