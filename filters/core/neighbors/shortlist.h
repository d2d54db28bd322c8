#pragma once

#include <algorithm>
#include <limits>

#include "core/base/parallel.h"
#include "core/base/progress.h"

namespace manifold {

/// Keeps the nearest of the candidates offered, in order, in the caller's arrays. Of equally near
/// ones it keeps the first.
template <class Real>
class Shortlist {
 public:
  Shortlist(Id* ids, Real* distances, Index length)
      : ids_(ids), distances_(distances), last_(length - 1) {}

  void clear() {
    std::fill_n(ids_, last_ + 1, no_id);
    std::fill_n(distances_, last_ + 1, std::numeric_limits<Real>::infinity());
  }

  /// A candidate must be nearer than this to enter.
  [[nodiscard]] Real bound() const { return distances_[last_]; }

  void offer(Id id, Real distance) {
    if (!(distance < bound())) {
      return;
    }
    Index place = last_;
    for (; place > 0 && distances_[place - 1] > distance; --place) {
      ids_[place] = ids_[place - 1];
      distances_[place] = distances_[place - 1];
    }
    ids_[place] = id;
    distances_[place] = distance;
  }

 private:
  Id* ids_;
  Real* distances_;
  Index last_;
};

/// Like parallel_blocks over the queries, with pauses in which the calling thread reports.
template <class Work>
void search_in_blocks(Index queries, Index block, const Progress& progress, const Work& work) {
  constexpr Index blocks_per_report = 256;
  const Index round = block * blocks_per_report;
  for (Index first = 0; first < queries; first += round) {
    progress.report("Finding neighbours",
                    static_cast<double>(first) / static_cast<double>(queries));
    parallel_blocks(std::min(round, queries - first), block,
                    [&](Index begin, Index end) { work(first + begin, first + end); });
  }
}

}  // namespace manifold
