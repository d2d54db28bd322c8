#pragma once

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/progress.h"

namespace manifold {

/// Like parallel_blocks, with pauses in which the calling thread reports on `phase`.
template <class Work>
void reported_blocks(Index count, Index block, const Progress& progress, const char* phase,
                     const Work& work) {
  // Threads idle at each pause, so there are many blocks between two.
  constexpr Index blocks_per_report = 256;
  const Index round = block * blocks_per_report;
  for (Index first = 0; first < count; first += round) {
    progress.report(phase, static_cast<double>(first) / static_cast<double>(count));
    parallel_blocks(std::min(round, count - first), block,
                    [&](Index begin, Index end) { work(first + begin, first + end); });
  }
}

}  // namespace manifold
