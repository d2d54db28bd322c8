#pragma once

#include <numeric>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/progress.h"

namespace manifold {

/// Calls work(piece, progress) for pieces of the given sizes. A large one keeps the threads busy by
/// itself. Small ones go side by side, a batch at a time.
template <class Work>
void for_each_piece(const std::vector<Index>& sizes, const Progress& progress, const Work& work) {
  constexpr Index large = 1000;
  constexpr Index batch = 64;
  const double total = std::accumulate(sizes.begin(), sizes.end(), 0.0);
  double done = 0;
  for (Index first = 0, end = 1; first < size_of(sizes); first = end++) {
    while (end < std::min(size_of(sizes), first + batch) &&
           std::max(sizes[first], sizes[end]) < large) {
      ++end;
    }
    const double from = done;
    done += std::accumulate(sizes.begin() + first, sizes.begin() + end, 0.0) / total;
    if (end == first + 1) {
      work(first, progress.part(from, done));
      continue;
    }
    progress.report("Flattening small pieces", from);
    parallel_jobs(end - first, [&](Index offset) { work(first + offset, Progress()); });
  }
}

}  // namespace manifold
