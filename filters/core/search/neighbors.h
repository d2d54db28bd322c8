#pragma once

#include <memory>

#include "core/base/progress.h"
#include "core/data/samples.h"
#include "core/search/shortlist.h"

namespace manifold {

/// One row per query: its neighbours, the nearest first.
struct Neighbors {
  IdMatrix ids;
  Matrix distances;

  Neighbors() = default;
  Neighbors(Index queries, Index count) : ids(queries, count), distances(queries, count) {}

  /// The nearest `count` neighbours of a query.
  [[nodiscard]] Span<const Id> of(Index query, Index count) const {
    return {&ids(query, 0), &ids(query, 0) + count};
  }
  [[nodiscard]] Span<const Id> of(Index query) const { return of(query, ids.cols()); }

  /// Fills the row of a query.
  Shortlist<double> shortlist(Index query) {
    return {&ids(query, 0), &distances(query, 0), ids.cols()};
  }
};

/// The `count` nearest in each row of squared distances, which has at least so many.
Neighbors nearest_in_rows(const Matrix& squared, Index count);

/// What a search reports as its progress.
constexpr const char* search_phase = "Finding neighbors";

/// Finds the points nearest to others. Exact for narrow or few points; otherwise it finds about
/// 97% of the true neighbours, and their distances are exact. A query's answer does not depend on
/// the other queries.
/// Among very many wide points, it finds fewer in groups that are thousands of times smaller than
/// the gaps between them.
class NeighborSearch {
 public:
  /// `points` must be finite and outlive the search.
  static std::unique_ptr<NeighborSearch> over(const Matrix& points);
  virtual ~NeighborSearch() = default;

  /// `count` is at least 1 and at most the number of points.
  [[nodiscard]] Neighbors nearest(const Eigen::Ref<const Matrix>& queries, Index count,
                                  const Progress& progress) const {
    return nearest_but(queries, nullptr, count, progress);
  }

  /// `skipped` is null, or has for each query a point that does not count.
  [[nodiscard]] virtual Neighbors nearest_but(const Eigen::Ref<const Matrix>& queries,
                                              const Id* skipped, Index count,
                                              const Progress& progress) const = 0;
};

/// Finds the samples nearest to other samples, leaving out the sample itself.
class SampleSearch {
 public:
  explicit SampleSearch(const Samples& samples);

  /// `count` is at least 1 and below the number of samples.
  [[nodiscard]] Neighbors around(const std::vector<Id>& some, Index count) const;
  [[nodiscard]] Neighbors around_all(Index count, const Progress& progress) const;

 private:
  const Samples& samples_;
  std::unique_ptr<NeighborSearch> search_;
};

}  // namespace manifold
