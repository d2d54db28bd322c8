#pragma once

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cmath>

namespace manifold {

constexpr double full_turn = 2 * M_PI;

/// The result of work() on `count` threads, even if the machine has fewer cores.
template <class Work>
auto on_threads(int count, const Work& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, count);
  return tbb::task_arena(count).execute(work);
}

}  // namespace manifold
