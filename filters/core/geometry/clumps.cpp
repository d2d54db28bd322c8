#include "core/geometry/clumps.h"

#include "core/base/disjoint_sets.h"
#include "core/base/lists.h"
#include "core/base/subset.h"
#include "core/graph/flood.h"

namespace manifold {
namespace {

// How many of a sample's neighbours come before a leap in distance.
Index twins_of(const Neighbors& neighbors, Index sample) {
  // Far more than the ratio of two successive distances among evenly spread samples.
  constexpr double leap = 8;
  Index rank = neighbors.ids.cols() - 1;
  while (rank > 0 &&
         neighbors.distances(sample, rank) < leap * neighbors.distances(sample, rank - 1)) {
    --rank;
  }
  return rank;
}

// A clump with fewer samples than a neighbourhood shows as a leap. So does a seventh of the random
// samples of a curve, and so do the few groups of a tiny table.
bool join_twins(const Neighbors& neighbors, DisjointSets& clumps) {
  // Well above the median, so that twins are found where only some of the samples have them.
  constexpr double usual_share = 0.7;
  const Index count = neighbors.ids.rows();
  const auto twins = [&](Index sample) { return static_cast<double>(twins_of(neighbors, sample)); };
  const double usual_twins = sampled_quantile(count, usual_share, twins);
  // Fewer clumps would leave too few samples to fit.
  constexpr double least_clumps = 10;
  if (usual_twins == 0 || static_cast<double>(count) < least_clumps * (usual_twins + 1)) {
    return false;
  }
  for (Id sample = 0; sample < count; ++sample) {
    for (Index rank = twins_of(neighbors, sample); rank-- > 0;) {
      clumps.join(sample, neighbors.ids(sample, rank));
    }
  }
  return true;
}

// A larger clump holds whole neighbourhoods, and is a speck beside the data. A dense curve has
// such neighbourhoods too, but they chain up; a few far sheets are specks too, but hold too much.
bool join_specks(const Samples& samples, const Neighbors& neighbors, DisjointSets& clumps) {
  // Of the typical distance between samples: too small to show on a map of them all.
  constexpr double speck_share = 1e-2;
  // A group with more than one in so many of the samples is a shape of its own.
  constexpr Index least_clumps = 8;
  const double speck = speck_share * typical_distance(samples);
  const auto reach = neighbors.distances.rightCols<1>();
  // Among very many samples every neighbourhood is small, and a clump's is far smaller still.
  constexpr Index very_many = 20'000;
  constexpr double far_smaller = 0.01;
  if (reach.minCoeff() >= (samples.count() > very_many ? far_smaller * speck : speck)) {
    return false;
  }
  DisjointSets chains(samples.count());
  for (Id sample = 0; sample < samples.count(); ++sample) {
    for (Index rank = 0; rank < neighbors.ids.cols() && reach[sample] < speck; ++rank) {
      chains.join(sample, neighbors.ids(sample, rank));
    }
  }
  const Lists<Id> groups = members_by_label(chains.labels());
  Index joined = 0;
  for (Index group = 0; group < groups.size(); ++group) {
    const Span<const Id> members = groups[group];
    const auto is_near = [&](Id member) { return samples.distance(members[0], member) < speck; };
    if (members.size() > 1 && least_clumps * members.size() <= samples.count() &&
        std::all_of(members.begin(), members.end(), is_near)) {
      for (const Id member : members) {
        joined += static_cast<Index>(clumps.join(members[0], member));
      }
    }
  }
  // A few chance specks among very many samples are not worth a second search.
  constexpr Index negligible_fraction = 200;
  return negligible_fraction * joined > samples.count();
}

// The samples that the neighbour lists lead to from `first`, or nothing if there are over `most`.
std::vector<Id> island_of(const Neighbors& neighbors, Id first, Index most) {
  const std::vector<Id> island = flood_from(first, most + 1, [&](Id sample, const auto& add) {
    for (const Id other : neighbors.of(sample)) {
      add(other);
    }
  });
  return size_of(island) > most ? std::vector<Id>() : island;
}

// Data that falls wholly into many small islands is a set of repeated measurements.
bool join_islands(const Neighbors& neighbors, DisjointSets& clumps) {
  // A few islands are components, each with a shape of its own, and so is a large one.
  constexpr Index least_islands = 24;
  constexpr Index largest_island = 128;
  // Most data fails at the first trial, which spares a pass over all samples.
  constexpr Index trials = 16;
  const Index count = neighbors.ids.rows();
  const Index most = std::min(largest_island, count / least_islands);
  for (const Id trial : spread_subset(count, trials)) {
    if (island_of(neighbors, trial, most).empty()) {
      return false;
    }
  }
  for (Id sample = 0; sample < count; ++sample) {
    if (clumps.find(sample) == sample) {
      for (const Id other : island_of(neighbors, sample, most)) {
        clumps.join(sample, other);
      }
    }
  }
  return true;
}

}  // namespace

double typical_distance(const Samples& samples) {
  // Enough for a steady median.
  constexpr Index trial_pairs = 1000;
  const auto pick = [&](Index key) {
    return static_cast<Index>(scramble(key) * static_cast<double>(samples.count()));
  };
  return sampled_quantile(trial_pairs, 0.5, [&](Index pair) {
    return samples.distance(pick(2 * pair), pick(2 * pair + 1));
  });
}

std::vector<Id> find_clumps(const Samples& samples, const Neighbors& neighbors) {
  DisjointSets clumps(samples.count());
  const bool has_twins = join_twins(neighbors, clumps);
  const bool has_specks = join_specks(samples, neighbors, clumps);
  const bool has_islands = join_islands(neighbors, clumps);
  return has_twins || has_specks || has_islands ? clumps.labels() : std::vector<Id>();
}

}  // namespace manifold
