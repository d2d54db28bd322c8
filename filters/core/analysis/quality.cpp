#include "core/analysis/quality.h"

#include "core/base/subset.h"
#include "core/neighbors/shortlist.h"

namespace manifold {
namespace {

constexpr Index usual_neighbors = 10;

struct Nearest {
  std::array<Id, usual_neighbors> ids{};
  std::array<double, usual_neighbors> distances{};
};

Nearest nearest_in(Span<const double> distances, Index count) {
  Nearest nearest;
  Shortlist<double> list(nearest.ids.data(), nearest.distances.data(), count);
  list.clear();
  for (Id other = 0; other < distances.size(); ++other) {
    list.offer(other, distances[other]);
  }
  return nearest;
}

// By how much the ranks of `intruders` in `distances` exceed `count`, in all.
double rank_excess(const Nearest& intruders, Span<const double> distances, Index count) {
  std::array<double, usual_neighbors> bounds{};
  for (Index rank = 0; rank < count; ++rank) {
    bounds[rank] = distances[intruders.ids[rank]];
  }
  const double widest = *std::max_element(bounds.begin(), bounds.end());
  std::array<double, usual_neighbors> nearer{};
  for (const double distance : distances) {
    if (distance < widest) {
      for (Index rank = 0; rank < usual_neighbors; ++rank) {
        nearer[rank] += distance < bounds[rank] ? 1 : 0;
      }
    }
  }
  double excess = 0;
  for (Index rank = 0; rank < count; ++rank) {
    excess += std::max(0.0, nearer[rank] + 1 - static_cast<double>(count));
  }
  return excess;
}

Quality measure_all(const Samples& before, const Samples& after) {
  constexpr Index pairs_to_afford = 1'000'000;
  constexpr Index least_queries = 200;
  const Index total = before.count();
  const Index count = std::min(usual_neighbors, (total - 1) / 2);
  if (count == 0) {
    return {};
  }
  const std::vector<Id> queries =
      spread_subset(total, std::max(least_queries, pairs_to_afford / total));
  Matrix old_distances = before.squared_distances(queries);
  Matrix new_distances = after.squared_distances(queries);
  const auto excess_of = [&](Index begin, Index end) {
    Eigen::Vector2d excess(0, 0);
    for (Index row = begin; row < end; ++row) {
      old_distances(row, queries[row]) = new_distances(row, queries[row]) =
          std::numeric_limits<double>::infinity();
      const Span<const double> old_row{&old_distances(row, 0), &old_distances(row, 0) + total};
      const Span<const double> new_row{&new_distances(row, 0), &new_distances(row, 0) + total};
      excess[0] += rank_excess(nearest_in(new_row, count), old_row, count);
      excess[1] += rank_excess(nearest_in(old_row, count), new_row, count);
    }
    return excess;
  };
  constexpr Index queries_per_task = 32;
  const Eigen::Vector2d excess =
      parallel_sum(size_of(queries), queries_per_task, Eigen::Vector2d(0, 0), excess_of);
  const double worst =
      static_cast<double>(size_of(queries) * count * (2 * total - 3 * count - 1)) / 2;
  return {1 - excess[0] / worst, 1 - excess[1] / worst};
}

}  // namespace

double lost_neighbors(const Samples& samples, const Neighbors& neighbors,
                      const Matrix& coordinates) {
  constexpr Index enough_queries = 1000;
  constexpr std::array<Index, 2> scales{2, 8};
  // Neighbours that are this nearly as far, as on a grid, may trade places.
  constexpr double tie = 1.02;
  const std::vector<Id> queries = spread_subset(samples.count(), enough_queries);
  const Samples embedded = Samples::from_points(coordinates);
  const Neighbors found =
      SampleSearch(embedded).around(queries, std::min(scales.back(), neighbors.ids.cols()));
  double lost = 0;
  for (const Index scale : scales) {
    const Index count = std::min(scale, found.ids.cols());
    for (Index row = 0; row < size_of(queries); ++row) {
      const double reach = tie * neighbors.distances(queries[row], count - 1);
      for (const Id other : found.ids.row(row).head(count)) {
        lost += samples.distance(queries[row], other) > reach ? 1 / static_cast<double>(count) : 0;
      }
    }
  }
  return lost / static_cast<double>(scales.size() * queries.size());
}

Quality measure_quality(const Samples& samples, const Matrix& coordinates) {
  constexpr Index most_samples = 5000;
  if (samples.count() <= most_samples) {
    return measure_all(samples, Samples::from_points(coordinates));
  }
  const std::vector<Id> subset = spread_subset(samples.count(), most_samples);
  return measure_all(samples.subset(subset), Samples::from_points(rows_of(coordinates, subset)));
}

}  // namespace manifold
