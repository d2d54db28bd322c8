#include "core/search/cell_search.h"

#include <cmath>

#include "core/base/lists.h"
#include "core/base/reported_blocks.h"
#include "core/base/subset.h"
#include "core/linalg/products.h"
#include "core/linalg/simd.h"
#include "core/search/shortlist.h"

namespace manifold {
namespace {

// Up to this many points, comparing all of them takes no longer than choosing cells.
constexpr Index exhaustive_limit = 6000;
// Bounds the time on data without structure, where no choice of cells finds the true neighbours.
constexpr Index probe_limit = 64;
constexpr double wanted_recall = 0.985;

// Points arranged so that one product gives their squared distances to queries. Offsets from a
// nearby centre keep single precision enough however dense the points are.
class Targets {
 public:
  Targets() = default;
  Targets(const Matrix& points, RowVector centre) : centre_(std::move(centre)) {
    const Index width = points.cols();
    FloatMatrix terms(points.rows(), width + 2);
    for (Index row = 0; row < points.rows(); ++row) {
      terms(row, width) = write_offset(points.row(row).data(), terms.row(row).data());
      terms(row, width + 1) = 1;
    }
    terms.leftCols(width) *= -2;
    packed_ = PackedRows<float>(terms);
  }

  struct Scratch {
    FloatMatrix terms;
    FloatMatrix squared;
    std::vector<Id> places;
  };

  // Offers every target, by the name name_of(its row), to list_of(each chosen query).
  template <class NameOf, class ListOf>
  void offer(const Eigen::Ref<const Matrix>& queries, Span<const Id> chosen, const NameOf& name_of,
             const ListOf& list_of, Scratch& scratch) const {
    constexpr Index batch = 48;
    // The bound tightens between stretches, so that later ones pass on few candidates.
    constexpr Index stretch = 128;
    const Index width = queries.cols();
    scratch.terms.resize(batch, width + 2);
    scratch.places.resize(stretch + 1);
    for (Index first = 0; first < chosen.size(); first += batch) {
      const Index rows = std::min(batch, chosen.size() - first);
      for (Index row = 0; row < rows; ++row) {
        float* terms = scratch.terms.row(row).data();
        terms[width] = 1;
        terms[width + 1] = write_offset(queries.row(chosen[first + row]).data(), terms);
      }
      packed_.multiply(scratch.terms.topRows(rows), packed_.rows(), scratch.squared);
      for (Index row = 0; row < rows; ++row) {
        Shortlist<float> list = list_of(chosen[first + row]);
        for (Index start = 0; start < packed_.rows(); start += stretch) {
          const float* squared = &scratch.squared(row, start);
          const Index found = simd::find_below(squared, std::min(stretch, packed_.rows() - start),
                                               list.bound(), scratch.places.data());
          for (Index hit = 0; hit < found; ++hit) {
            list.offer(name_of(start + scratch.places[hit]), squared[scratch.places[hit]]);
          }
        }
      }
    }
  }

 private:
  // Returns the offset's squared length.
  float write_offset(const double* point, float* offset) const {
    // Far outliers are drawn in, so that their squares stay finite.
    constexpr double reach = 1e15;
    const Eigen::Map<const RowVector> values(point, centre_.size());
    Eigen::Map<Eigen::RowVectorXf>(offset, centre_.size()) =
        (values - centre_).cwiseMin(reach).cwiseMax(-reach).cast<float>();
    return static_cast<float>(
        std::min(simd::squared_distance(point, centre_.data(), centre_.size()),
                 reach * reach * static_cast<double>(centre_.size())));
  }

  RowVector centre_;
  PackedRows<float> packed_;
};

// The nearest candidates of many queries.
struct Shortlists {
  IdMatrix ids;
  FloatMatrix squared;

  Shortlists(Index queries, Index length) : ids(queries, length), squared(queries, length) {
    for (Index query = 0; query < queries; ++query) {
      (*this)(query).clear();
    }
  }
  Shortlist<float> operator()(Index query) {
    return {&ids(query, 0), &squared(query, 0), ids.cols()};
  }
};

Shortlists nearest_centres(const Matrix& centres, const Eigen::Ref<const Matrix>& queries,
                           Index count) {
  constexpr Index queries_per_task = 192;
  // A median, because a mean would follow far outliers and cost the other centres their precision.
  const RowVector middle = RowVector::NullaryExpr(centres.cols(), [&](Index axis) {
    return sampled_quantile(centres.rows(), 0.5, [&](Id cell) { return centres(cell, axis); });
  });
  const Targets targets(centres, middle);
  const std::vector<Id> all = all_ids(queries.rows());
  Shortlists lists(queries.rows(), count);
  parallel_blocks(queries.rows(), queries_per_task, [&](Index begin, Index end) {
    Targets::Scratch scratch;
    targets.offer(
        queries, {all.data() + begin, all.data() + end},
        [](Index cell) { return static_cast<Id>(cell); }, std::ref(lists), scratch);
  });
  return lists;
}

Lists<Id> cell_members(const Matrix& centres, const Matrix& points) {
  const Shortlists home = nearest_centres(centres, points, 1);
  return collect_lists<Id>(centres.rows(), [&](const auto& add) {
    for (Id point = 0; point < points.rows(); ++point) {
      add(home.ids(point, 0), point);
    }
  });
}

Matrix k_means(const Matrix& points, Index count) {
  constexpr Index points_per_centre = 32;
  constexpr int rounds = 4;
  const Matrix training = rows_of(points, spread_subset(points.rows(), count * points_per_centre));
  Matrix centres = rows_of(training, spread_subset(training.rows(), count));
  for (int round = 0; round < rounds; ++round) {
    const Lists<Id> members = cell_members(centres, training);
    for (Index cell = 0; cell < count; ++cell) {
      if (members[cell].size() > 0) {
        centres.row(cell) = rows_of(training, members[cell]).colwise().mean();
      }
    }
  }
  return centres;
}

// Drops from each row the skipped point or, if the search missed it, the last entry.
Neighbors without(const Neighbors& found, const Id* skipped) {
  const Index count = found.ids.cols() - 1;
  Neighbors others(found.ids.rows(), count);
  parallel_each(found.ids.rows(), [&](Index query) {
    for (Index from = 0, to = 0; to < count; ++from) {
      if (found.ids(query, from) != skipped[query]) {
        others.ids(query, to) = found.ids(query, from);
        others.distances(query, to++) = found.distances(query, from);
      }
    }
  });
  return others;
}

class CellSearch : public NeighborSearch {
 public:
  explicit CellSearch(const Matrix& points) {
    // Balances the comparisons with the centres against those inside the cells.
    constexpr double cells_per_root = 1.5;
    // Where all cells are probed, they only keep the offsets small, and fewer serve.
    constexpr Index thinning = 8;
    const auto count = static_cast<Index>(std::ceil(cells_per_root * std::sqrt(points.rows())));
    centres_ = k_means(
        points, points.rows() > exhaustive_limit ? count : (count + thinning - 1) / thinning);
    members_ = cell_members(centres_, points);
    cells_.resize(centres_.rows());
    const auto pack = [&](Index cell) {
      cells_[cell] = Targets(rows_of(points, members_[cell]), centres_.row(cell));
    };
    parallel_each(centres_.rows(), pack, 1);
    probes_ = points.rows() > exhaustive_limit ? probes_needed(points) : centres_.rows();
  }

  [[nodiscard]] Neighbors nearest_but(const Eigen::Ref<const Matrix>& queries, const Id* skipped,
                                      Index count, const Progress& progress) const override {
    return skipped == nullptr ? search(queries, count, probes_, progress)
                              : without(search(queries, count + 1, probes_, progress), skipped);
  }

 private:
  [[nodiscard]] Neighbors search(const Eigen::Ref<const Matrix>& queries, Index count, Index probes,
                                 const Progress& progress) const {
    // A task reads each cell once, so tasks are large, but few queries are still shared out.
    constexpr Index most_per_task = 512;
    const Index queries_per_task = std::clamp<Index>(queries.rows() / 2 + 1, 1, most_per_task);
    const Shortlists probed = nearest_centres(centres_, queries, probes);
    // Queries from one cell probe much the same cells, so they share the products.
    std::vector<Id> order = all_ids(queries.rows());
    std::stable_sort(order.begin(), order.end(), [&](Id first, Id second) {
      return probed.ids(first, 0) < probed.ids(second, 0);
    });
    Shortlists lists(queries.rows(), count);
    reported_blocks(queries.rows(), queries_per_task, progress, search_phase,
                    [&](Index begin, Index end) {
                      const Span<const Id> block{order.data() + begin, order.data() + end};
                      // The home cell goes first, since it tightens the bounds the most.
                      probe(queries, block, probed, 0, 1, lists);
                      probe(queries, block, probed, 1, probes, lists);
                    });
    Neighbors found;
    found.ids = std::move(lists.ids);
    found.distances = lists.squared.cwiseMax(0).cwiseSqrt().cast<double>();
    complete_short_lists(queries, found);
    return found;
  }

  void probe(const Eigen::Ref<const Matrix>& queries, Span<const Id> block,
             const Shortlists& probed, Index first_rank, Index end_rank, Shortlists& lists) const {
    const Lists<Id> visitors = collect_lists<Id>(centres_.rows(), [&](const auto& add) {
      for (const Id query : block) {
        for (Index rank = first_rank; rank < end_rank; ++rank) {
          add(probed.ids(query, rank), query);
        }
      }
    });
    Targets::Scratch scratch;
    for (Index cell = 0; cell < visitors.size(); ++cell) {
      cells_[cell].offer(
          queries, visitors[cell], [&](Index row) { return members_[cell][row]; }, std::ref(lists),
          scratch);
    }
  }

  // Searches all cells for the queries whose probed cells hold too few points.
  void complete_short_lists(const Eigen::Ref<const Matrix>& queries, Neighbors& found) const {
    std::vector<Id> unfinished;
    for (Id query = 0; query < queries.rows(); ++query) {
      if (found.ids(query, found.ids.cols() - 1) == no_id) {
        unfinished.push_back(query);
      }
    }
    if (!unfinished.empty()) {
      using Eigen::indexing::all;
      const Neighbors again =
          search(Matrix(queries(unfinished, all)), found.ids.cols(), centres_.rows(), {});
      found.ids(unfinished, all) = again.ids;
      found.distances(unfinished, all) = again.distances;
    }
  }

  [[nodiscard]] Index probes_needed(const Matrix& points) const {
    constexpr Index trial_queries = 256;
    constexpr Index trial_neighbors = 16;
    constexpr Index least_probes = 4;
    const Matrix trials = rows_of(points, spread_subset(points.rows(), trial_queries));
    const Neighbors truth = search(trials, trial_neighbors, centres_.rows(), {});
    const Shortlists homes =
        nearest_centres(centres_, rows_of(points, truth.ids.reshaped<Eigen::RowMajor>().eval()), 1);
    const Shortlists probed = nearest_centres(centres_, trials, probe_limit);
    std::vector<Index> ranks;
    for (Index pair = 0; pair < truth.ids.size(); ++pair) {
      const Id* cells = &probed.ids(pair / trial_neighbors, 0);
      ranks.push_back(std::find(cells, cells + probe_limit, homes.ids(pair, 0)) - cells);
    }
    return std::clamp(quantile(ranks, wanted_recall) + 1, least_probes, probe_limit);
  }

  Matrix centres_;
  Lists<Id> members_;
  std::vector<Targets> cells_;
  Index probes_ = 0;
};

}  // namespace

std::unique_ptr<NeighborSearch> cell_search(const Matrix& points) {
  return std::make_unique<CellSearch>(points);
}

}  // namespace manifold
