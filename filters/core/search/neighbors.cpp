#include "core/search/neighbors.h"

#include <cmath>

#include "core/base/subset.h"
#include "core/data/bulk.h"
#include "core/data/spatial_order.h"
#include "core/linalg/pca.h"
#include "core/linalg/simd.h"
#include "core/search/cell_search.h"
#include "core/search/tree_search.h"

namespace manifold {
namespace {

// On images, candidates from this many principal axes hold nearly all true neighbours.
constexpr Index search_width = 126;
// Below this many products, reducing the points costs more than it saves.
constexpr double cheap_search = 5e9;

// Takes candidates from a cheaper search, on fewer axes or digits, and measures those exactly.
class RefinedSearch : public NeighborSearch {
 public:
  explicit RefinedSearch(const Matrix& points) : points_(points) {
    if (!is_cheap()) {
      reduce();
    }
    const Matrix& searched = is_reduced() ? reduced_ : points;
    rough_ = searched.cols() <= tree_width ? tree_search(searched) : cell_search(searched);
  }

  [[nodiscard]] Neighbors nearest_but(const Eigen::Ref<const Matrix>& queries, const Id* skipped,
                                      Index count, const Progress& progress) const override {
    constexpr Index spare = 4;
    const Index candidates =
        std::min(points_.rows() - (skipped != nullptr ? 1 : 0), count * surplus_ + spare);
    const bool is_own = queries.data() == points_.data() && queries.rows() == points_.rows();
    const Matrix projected = is_reduced() && !is_own ? pca_.project(queries) : Matrix();
    const Matrix& reduced = is_own ? reduced_ : projected;
    const Neighbors rough = is_reduced()
                                ? rough_->nearest_but(reduced, skipped, candidates, progress)
                                : rough_->nearest_but(queries, skipped, candidates, progress);
    // Near queries share their candidates, which then stay in cache.
    const std::vector<Id> order =
        reduced.size() > 0 ? spatial_order(reduced) : all_ids(queries.rows());
    Neighbors found(queries.rows(), count);
    const auto measure = [&](Index place) {
      const Id query = order[place];
      refine(queries.row(query).data(), skipped != nullptr ? skipped[query] : no_id, rough, query,
             found.shortlist(query));
    };
    parallel_each(queries.rows(), measure, 1 + light_block / candidates);
    return found;
  }

 private:
  [[nodiscard]] bool is_reduced() const { return reduced_.size() > 0; }

  [[nodiscard]] bool is_cheap() const {
    return static_cast<double>(points_.rows()) * static_cast<double>(points_.size()) <=
           cheap_search;
  }

  // Lists the nearest to `point` of the candidates in row `query` of `rough`.
  void refine(const double* point, Id skipped, const Neighbors& rough, Index query,
              Shortlist<double> list) const {
    const auto offer = [&](Id id) {
      const double distance =
          std::sqrt(simd::squared_distance(point, points_.row(id).data(), points_.cols()));
      list.offer(id, distance);
      return distance;
    };
    list.clear();
    double error = 0;
    for (Index rank = 0; rank < rough.ids.cols(); ++rank) {
      error =
          std::max(error, std::abs(offer(rough.ids(query, rank)) - rough.distances(query, rank)));
    }
    // In a tight group far from the centre of its cell, single precision picks wrong candidates.
    constexpr double harmless_share = 0.1;
    if (is_cheap() && list.bound() > 0 && error > harmless_share * list.bound()) {
      list.clear();
      for (Id id = 0; id < points_.rows(); ++id) {
        if (id != skipped) {
          offer(id);
        }
      }
    }
  }

  void reduce() {
    // Where axes with variance are left out, the rough order is not the true one.
    constexpr Index lossy_surplus = 3;
    constexpr Index enough = 6000;
    const Samples some =
        Samples::from_points(rows_of(points_, spread_subset(points_.rows(), enough)));
    // Far outliers would each claim a principal axis.
    const std::vector<Id> bulk = Bulk(some).within(Bulk::far, all_ids(some.count()));
    pca_ = principal_axes(rows_of(some.points(), bulk), search_width);
    const Index filled = holds_variance(pca_.variances, negligible_variance).count();
    if (filled < points_.cols()) {
      pca_.axes = Matrix(pca_.axes.topRows(std::max<Index>(1, filled)));
      reduced_ = pca_.project(points_);
      surplus_ = filled == search_width ? lossy_surplus : 1;
    }
  }

  const Matrix& points_;
  PrincipalAxes pca_;
  Matrix reduced_;
  std::unique_ptr<NeighborSearch> rough_;
  // Candidates per neighbour.
  Index surplus_ = 1;
};

}  // namespace

Neighbors nearest_in_rows(const Matrix& squared, Index count) {
  Neighbors near(squared.rows(), count);
  for (Index query = 0; query < squared.rows(); ++query) {
    Shortlist<double> list = near.shortlist(query);
    list.clear();
    for (Id sample = 0; sample < squared.cols(); ++sample) {
      list.offer(sample, squared(query, sample));
    }
  }
  near.distances = near.distances.cwiseSqrt();
  return near;
}

std::unique_ptr<NeighborSearch> NeighborSearch::over(const Matrix& points) {
  return points.cols() <= tree_width ? tree_search(points)
                                     : std::make_unique<RefinedSearch>(points);
}

SampleSearch::SampleSearch(const Samples& samples)
    : samples_(samples),
      search_(samples.has_points() ? NeighborSearch::over(samples.points()) : nullptr) {}

Neighbors SampleSearch::around(const std::vector<Id>& some, Index count) const {
  if (search_) {
    return search_->nearest_but(rows_of(samples_.points(), some), some.data(), count, {});
  }
  Neighbors found(size_of(some), count);
  const auto scan = [&](Index query) {
    Shortlist<double> list = found.shortlist(query);
    list.clear();
    for (Id other = 0; other < samples_.count(); ++other) {
      if (other != some[query]) {
        list.offer(other, samples_.distance(some[query], other));
      }
    }
  };
  parallel_each(size_of(some), scan, 1 + light_block / samples_.count());
  return found;
}

Neighbors SampleSearch::around_all(Index count, const Progress& progress) const {
  const std::vector<Id> all = all_ids(samples_.count());
  return search_ ? search_->nearest_but(samples_.points(), all.data(), count, progress)
                 : around(all, count);
}

}  // namespace manifold
