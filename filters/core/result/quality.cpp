#include "core/result/quality.h"

#include "core/base/subset.h"

namespace manifold {
namespace {

constexpr Index usual_neighbors = 10;

// Calls visit(query's place, other, squared distance) where that is below bound(query's place).
template <class Bound, class Visit>
void visit_nearer(const Samples& samples, Span<const Id> queries, const std::vector<Id>& others,
                  const Bound& bound, const Visit& visit) {
  constexpr Index tile = 96;
  for (Index first = 0; first < size_of(others); first += tile) {
    const Span<const Id> part{&others[first],
                              &others[first] + std::min(tile, size_of(others) - first)};
    const Matrix squared = samples.squared_distances(queries, part);
    for (Index query = 0; query < queries.size(); ++query) {
      if (squared.row(query).minCoeff() >= bound(query)) {
        continue;
      }
      for (Index other = 0; other < part.size(); ++other) {
        if (squared(query, other) < bound(query) && part[other] != queries[query]) {
          visit(query, part[other], squared(query, other));
        }
      }
    }
  }
}

// The samples that ranks are counted among: all, or a subset when they are many.
struct Ranking {
  std::vector<Id> all;
  std::vector<Id> counted;
  Index neighbors;
};

// By how much the queries' neighbours in `near` rank below their number in `ranked`, in all.
double rank_excess(const Samples& near, const Samples& ranked, Span<const Id> queries,
                   const Ranking& ranking) {
  const Index count = ranking.neighbors;
  Neighbors found(queries.size(), count);
  found.distances.setConstant(std::numeric_limits<double>::infinity());
  visit_nearer(
      near, queries, ranking.all, [&](Index query) { return found.shortlist(query).bound(); },
      [&](Index query, Id other, double squared) { found.shortlist(query).offer(other, squared); });

  // A neighbour does not outrank itself, whatever the round-off.
  constexpr double below = 1 - 1e-9;
  const Matrix bounds = Matrix::NullaryExpr(queries.size(), count, [&](Index query, Index rank) {
    return below * std::pow(ranked.distance(queries[query], found.ids(query, rank)), 2);
  });
  const Vector widest = bounds.rowwise().maxCoeff();
  Matrix nearer = Matrix::Zero(queries.size(), count);
  visit_nearer(ranked, queries, ranking.counted, std::cref(widest),
               [&](Index query, Id /*other*/, double squared) {
                 for (Index rank = 0; rank < count; ++rank) {
                   nearer(query, rank) += squared < bounds(query, rank) ? 1 : 0;
                 }
               });
  nearer *= static_cast<double>(ranking.all.size()) / static_cast<double>(ranking.counted.size());
  return (nearer.array() + 1 - static_cast<double>(count)).max(0).sum();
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
  constexpr Index pairs_to_afford = 1'000'000;
  constexpr Index most_counted = 4000;
  const Index total = samples.count();
  const Ranking ranking{all_ids(total), spread_subset(total, most_counted),
                        std::min(usual_neighbors, (total - 1) / 2)};
  if (ranking.neighbors == 0) {
    return {};
  }
  // Wide samples take so much longer in every other stage that they can afford more queries.
  constexpr Index queries_if_narrow = 64;
  constexpr Index queries_if_wide = 256;
  const bool is_narrow = samples.has_points() && samples.points().cols() <= 3;
  const Index least_queries = is_narrow ? queries_if_narrow : queries_if_wide;
  const std::vector<Id> queries =
      spread_subset(total, std::max(least_queries, pairs_to_afford / total));
  const Samples embedded = Samples::from_points(coordinates);
  const auto excess_of = [&](Index begin, Index end) {
    const Span<const Id> some{queries.data() + begin, queries.data() + end};
    return Eigen::Vector2d(rank_excess(embedded, samples, some, ranking),
                           rank_excess(samples, embedded, some, ranking));
  };
  const Eigen::Vector2d excess =
      parallel_sum(size_of(queries), least_queries / 2, Eigen::Vector2d(0, 0), excess_of);
  const Index count = ranking.neighbors;
  const double worst =
      static_cast<double>(size_of(queries) * count * (2 * total - 3 * count - 1)) / 2;
  return {1 - excess[0] / worst, 1 - excess[1] / worst};
}

}  // namespace manifold
