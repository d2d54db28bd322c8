#pragma once

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <exception>
#include <vector>

#include "core/base/matrix.h"

// Work is cut into blocks of a fixed size, and sums are added in block order, so that no result
// depends on the number of threads.
namespace manifold {

/// A block size for loops that spend some tens of nanoseconds on an item.
constexpr Index light_block = 2048;

/// Calls work(begin, end) on consecutive blocks of [0, count).
template <class Work>
void parallel_blocks(Index count, Index block, const Work& work) {
  const Index blocks = (count + block - 1) / block;
  const auto run = [&](Index index) { work(index * block, std::min(count, (index + 1) * block)); };
  if (blocks == 1) {
    run(0);
  } else {
    tbb::parallel_for(Index{0}, blocks, run);
  }
}

/// Calls work(item) for every item of [0, count).
template <class Work>
void parallel_each(Index count, const Work& work, Index block = light_block) {
  parallel_blocks(count, block, [&](Index begin, Index end) {
    for (Index item = begin; item < end; ++item) {
      work(item);
    }
  });
}

/// Calls work(job) for jobs that have loops of their own and may throw. A failure that left its
/// task would make oneTBB cut short the loops of the others, which would go on with unfilled data.
template <class Work>
void parallel_jobs(Index count, const Work& work) {
  std::vector<std::exception_ptr> failures(count);
  const auto attempt = [&](Index job) {
    try {
      work(job);
    } catch (...) {
      failures[job] = std::current_exception();
    }
  };
  parallel_each(count, attempt, 1);
  for (const std::exception_ptr& failure : failures) {
    if (failure) {
      std::rethrow_exception(failure);
    }
  }
}

/// The values that a task of plain arithmetic needs to outweigh its cost.
constexpr Index values_per_task = 16384;

/// target = values, entry by entry.
template <class Values>
void parallel_assign(Eigen::Map<Vector> target, const Values& values) {
  parallel_blocks(target.size(), values_per_task, [&](Index begin, Index end) {
    target.segment(begin, end - begin) = values.segment(begin, end - begin);
  });
}

/// Runs `work` on the calling thread, and `side_work` on any thread that it leaves idle.
template <class Work, class SideWork>
void alongside(const Work& work, const SideWork& side_work) {
  tbb::task_group side;
  side.run(side_work);
  try {
    work();
  } catch (...) {
    // If it were cancelled, the side work would go on with loops that are half done.
    side.wait();
    throw;
  }
  side.wait();
}

/// Adds part(begin, end) over the blocks of [0, count) to `total`.
template <class Value, class Part>
Value parallel_sum(Index count, Index block, Value total, const Part& part) {
  std::vector<Value> parts((count + block - 1) / block);
  parallel_blocks(count, block,
                  [&](Index begin, Index end) { parts[begin / block] = part(begin, end); });
  for (const Value& value : parts) {
    total += value;
  }
  return total;
}

}  // namespace manifold
