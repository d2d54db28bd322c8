#include "core/geometry/level.h"

#include <utility>

#include "core/base/subset.h"

namespace manifold {
namespace {

Neighbors usual_neighbors_of(const SampleSearch& search, Index count, const Progress& progress) {
  return count > 1 ? search.around_all(std::min(Level::usual_neighbors, count - 1), progress)
                   : Neighbors();
}

std::vector<Id> renamed(std::vector<Id> nodes, const std::vector<Id>& names) {
  parallel_each(size_of(nodes), [&](Index sample) {
    nodes[sample] = nodes[sample] == no_id ? no_id : names[nodes[sample]];
  });
  return nodes;
}

}  // namespace

Level::Level(const Samples& samples, Matrix axes, const Progress& progress)
    : axes_(std::move(axes)),
      nodes(samples),
      search(nodes),
      neighbors(usual_neighbors_of(search, count(), progress)),
      node_of_sample(all_ids(count())),
      masses(Vector::Ones(count())) {}

Level::Level(Samples own, Matrix axes)
    : own_(std::move(own)),
      axes_(std::move(axes)),
      nodes(own_),
      search(nodes),
      neighbors(usual_neighbors_of(search, count(), {})) {}

// Nodes with the most samples become the seeds first, as they lie in the middle of the noise.
std::unique_ptr<Level> Level::thinned(double within, const std::vector<char>& may_merge) const {
  std::vector<Id> order = all_ids(count());
  std::stable_sort(order.begin(), order.end(),
                   [&](Id first, Id second) { return masses[first] > masses[second]; });
  std::vector<Id> seed_of(count(), no_id);
  Vector distances = Vector::Constant(count(), within);
  for (const Id node : order) {
    if (seed_of[node] != no_id) {
      continue;
    }
    seed_of[node] = node;
    distances[node] = 0;
    for (Index rank = 0; rank < neighbors.ids.cols() && (may_merge.empty() || may_merge[node] != 0);
         ++rank) {
      if (const Id other = neighbors.ids(node, rank);
          neighbors.distances(node, rank) < distances[other]) {
        seed_of[other] = node;
        distances[other] = neighbors.distances(node, rank);
      }
    }
  }
  std::vector<Id> seeds;
  std::vector<Id> names(count());
  for (Id node = 0; node < count(); ++node) {
    if (seed_of[node] == node) {
      names[node] = static_cast<Id>(seeds.size());
      seeds.push_back(node);
    }
  }
  names = ids_at(names, std::move(seed_of));
  const Lists<Id> members = members_by_label(names);
  const Matrix weights = group_means(members, masses);
  const auto centres = [&](const Matrix& values) {
    return Matrix(weights.col(0).cwiseInverse().asDiagonal() *
                  group_means(members, masses.asDiagonal() * values));
  };
  // Means would take the noise out of wide samples unevenly, so those keep their seeds.
  std::unique_ptr<Level> level(axes_.size() > 0
                                   ? new Level(nodes.subset(seeds), rows_of(axes_, seeds))
                                   : new Level(Samples::from_points(centres(nodes.points())), {}));
  level->masses = Vector::NullaryExpr(members.size(), [&](Index node) {
    return std::round(weights(node, 0) * static_cast<double>(members[node].size()));
  });
  level->node_of_sample = renamed(node_of_sample, names);
  level->radius = within;
  return level;
}

std::unique_ptr<Level> Level::subset(const std::vector<Id>& kept) const {
  std::unique_ptr<Level> level(new Level(nodes.subset(kept), rows_if_any(axes_, kept)));
  level->masses = rows_of(masses, kept);
  level->node_of_sample = renamed(node_of_sample, first_rows(kept, count()));
  level->radius = radius;
  return level;
}

double Level::spacing() const {
  const std::vector<Id> some = probes();
  return sampled_quantile(size_of(some), 0.5,
                          [&](Id probe) { return neighbors.distances(some[probe], 0); });
}

std::vector<Id> Level::probes() const {
  constexpr Index enough = 200;
  std::vector<Id> found = spread_subset_of(node_of_sample, enough);
  found.erase(std::remove(found.begin(), found.end(), no_id), found.end());
  return found;
}

}  // namespace manifold
