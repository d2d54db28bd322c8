#include "core/reduce/neighborhoods.h"

#include <Eigen/Geometry>

#include "core/base/fixed_width.h"
#include "core/base/subset.h"
#include "core/data/row_distances.h"
#include "core/data/spatial_order.h"

namespace manifold {
namespace {

// Whether many of `some` points are hardly further than the nearest.
bool is_remote(const Matrix& some, const Row<3>& query) {
  constexpr double hardly_further = 1.2;
  constexpr Index many = 16;
  const Vector squares = (some.leftCols<3>().rowwise() - query).rowwise().squaredNorm();
  return (squares.array() < hardly_further * squares.minCoeff()).count() >= many;
}

// Halves the queries again and again. Each half keeps the points that may be near one of its own.
class Sieve {
 public:
  Sieve(const Matrix& points, const Matrix& queries, Neighbors& found)
      : points_(points), queries_(queries), found_(found) {}

  void answer(Span<Id> some, const std::vector<Id>& candidates) const {
    constexpr Index few_queries = 4;
    if (some.size() <= few_queries) {
      for (const Id query : some) {
        choose(row_at<3>(queries_, query), candidates, found_.shortlist(query));
        found_.distances.row(query) = found_.distances.row(query).cwiseSqrt();
      }
      return;
    }
    Eigen::AlignedBox3d box;
    for (const Id query : some) {
      box.extend(row_at<3>(queries_, query).transpose());
    }
    const std::vector<Id> kept = sifted(box, candidates);
    Index axis = 0;
    box.sizes().maxCoeff(&axis);
    Id* const middle = some.begin() + some.size() / 2;
    std::nth_element(some.begin(), middle, some.end(), [&](Id first, Id second) {
      return queries_(first, axis) < queries_(second, axis);
    });
    const std::array<Span<Id>, 2> halves{{{some.begin(), middle}, {middle, some.end()}}};
    parallel_each(
        2, [&](Index half) { answer(halves[half], kept); }, size_of(kept) > light_block ? 1 : 2);
  }

 private:
  // Lists squared distances.
  void choose(const Row<3>& query, const std::vector<Id>& candidates,
              Shortlist<double> list) const {
    list.clear();
    for (const Id point : candidates) {
      list.offer(point, (row_at<3>(points_, point) - query).squaredNorm());
    }
  }

  // Drops the points that are further, from everywhere in the box, than all that are nearest to its
  // centre. The difference of two squared distances is linear in the query, which bounds it.
  [[nodiscard]] std::vector<Id> sifted(const Eigen::AlignedBox3d& box,
                                       const std::vector<Id>& candidates) const {
    constexpr double round_off = 1e-12;
    const Row<3> centre = box.center();
    const Row<3> sizes = box.sizes();
    Neighbors near(1, found_.ids.cols());
    choose(centre, candidates, near.shortlist(0));
    Eigen::AlignedBox3d rivals;
    for (const Id point : near.of(0)) {
      rivals.extend(row_at<3>(points_, point).transpose());
    }
    const Row<3> middle = rivals.center();
    const double bound =
        (1 + round_off) * near.distances.maxCoeff() + sizes.dot(rivals.sizes().transpose()) / 2;
    std::vector<Id> kept;
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(kept), [&](Id point) {
      const Row<3> place = row_at<3>(points_, point);
      return (place - centre).squaredNorm() <= bound + sizes.dot((place - middle).cwiseAbs());
    });
    return kept;
  }

  const Matrix& points_;
  const Matrix& queries_;
  Neighbors& found_;
};

// The queries come in a spatial order.
Neighbors nearest_even_if_remote(const NeighborSearch& search, const Matrix& points,
                                 const Matrix& queries, Index count) {
  constexpr Index witnesses = 256;
  // The first of so many queries speaks for all. A wrong guess costs only time.
  constexpr Index run = 128;
  std::vector<Id> usual;
  std::vector<Id> remote;
  if (points.cols() == 3) {
    const Matrix some = rows_of(points, spread_subset(points.rows(), witnesses));
    std::vector<Id>* kind = nullptr;
    for (Id query = 0; query < queries.rows(); ++query) {
      if (query % run == 0) {
        kind = is_remote(some, row_at<3>(queries, query)) ? &remote : &usual;
      }
      kind->push_back(query);
    }
  }
  if (remote.empty()) {
    return search.nearest(queries, count, {});
  }
  Neighbors found(queries.rows(), count);
  if (!usual.empty()) {
    const Neighbors near = search.nearest(rows_of(queries, usual), count, {});
    found.ids(usual, Eigen::indexing::all) = near.ids;
    found.distances(usual, Eigen::indexing::all) = near.distances;
  }
  Sieve(points, queries, found)
      .answer({remote.data(), remote.data() + remote.size()}, all_ids(points.rows()));
  return found;
}

}  // namespace

void visit_neighborhoods(const NeighborSearch& search, const Matrix& points, const Matrix& queries,
                         Index count, const Progress& progress, const NeighborhoodVisit& visit) {
  // Bounds the memory of the neighbour lists.
  constexpr Index batch = 1 << 15;
  constexpr Index queries_per_task = 256;
  const Index total = queries.rows();
  const std::vector<Id> order = total > 0 ? spatial_order(queries) : std::vector<Id>();
  for (Index first = 0; first < total; first += batch) {
    progress.report("Placing samples", static_cast<double>(first) / static_cast<double>(total));
    const Span<const Id> chosen{&order[first], order.data() + std::min(first + batch, total)};
    Matrix some = rows_of(queries, chosen);
    draw_in(some);
    const Neighbors near = nearest_even_if_remote(search, points, some, count);
    parallel_each(
        chosen.size(), [&](Index row) { visit(chosen[row], near, row); }, queries_per_task);
  }
}

}  // namespace manifold
